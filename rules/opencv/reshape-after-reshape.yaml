id: opencv/reshape-after-reshape
title: Reshape copies a size from before the Reshape that feeds it
versions: ">=5.0,<5.1"
ops: [Reshape]
when: |
  only_from(0, "Reshape") and not producer(0).graph_output and known(value(1) + producer(0).shape(0))
  and any(value(1)[k] == 0 and producer(0).shape(0)[k:k + 1] != [shape(0)[k]] for k in range(size(1)))
effect: [wrong, run]
why: >-
  Of two in a row the first is dropped, so a 0 in the second refers to the wrong tensor. Group normalisation is spelt
  out this way.
remedy: Write the sizes out.
fix: [constant-reshape, break-fusion]
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/graph_fusion_reshape_transpose.cpp#L131 (ModelFusionReshapeTranspose::fuseGraph)
examples:
  bad: |
    (float[3,4,2,2] x) => (y) <int64[3] a = {3,2,8}, int64[3] b = {0,0,-1}> {
      r = Reshape(x, a)
      y = Reshape(r, b)
    }
  good: |
    (float[3,4,2,2] x) => (y) <int64[3] a = {3,2,8}, int64[3] b = {3,2,-1}> {
      r = Reshape(x, a)
      y = Reshape(r, b)
    }
