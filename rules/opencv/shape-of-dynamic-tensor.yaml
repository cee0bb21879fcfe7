id: opencv/shape-of-dynamic-tensor
title: Shape reads a tensor with dynamic sizes
versions: ">=4.6,<5"
ops: [Shape]
# From 4.7, broadcasting turns a dynamic size into 1, which for the rows of a matrix is the batch of 1.
when: |
  dynamic(0) != [] and (
    open_image or (tracks_dynamic_shapes and (before("4.7") or not descends_from(0, ["Add", "Div", "Mul", "Sub"]))))
even_if_folded: true
effect: load
why: The importer can only fold Shape, and knows no sizes but those in the file and a batch of 1.
remedy: Write Reshape targets with 0 and -1, or export at a fixed size.
fix: [fold-constants, constant-reshape]
source: https://github.com/opencv/opencv/issues/22139
examples:
  bad: |
    (float[1,4,H,W] x) => (y) <int64[1] a = {0}, int64[1] b = {2}, int64[1] m = {-1}> {
      s = Shape(x)
      h = Slice(s, a, b)
      t = Concat<axis=0>(h, m)
      y = Reshape(x, t)
    }
  good: |
    (float[1,4,7,8] x) => (y) <int64[1] a = {0}, int64[1] b = {2}, int64[1] m = {-1}> {
      s = Shape(x)
      h = Slice(s, a, b)
      t = Concat<axis=0>(h, m)
      y = Reshape(x, t)
    }
