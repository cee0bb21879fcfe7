id: opencv/shape-as-output
title: Shape is an output, or has a start or an end
versions: <5
ops: [Shape]
when: graph_output or attr("start", 0) != 0 or (has("end") and attr("end") < rank(0))
even_if_folded: true
effect: wrong
why: Shape is folded to the whole shape, whatever its attributes say, and a folded value cannot be an output.
remedy: Follow a plain Shape with Slice.
fix: [fold-constants, constant-reshape, shape-then-slice]
source: survey
examples:
  opset: 15
  bad: |
    (float[2,4,6] x) => (y) <float[4,6] c> {
      s = Shape<start=1>(x)
      r = Reshape(c, s)
      y = Add(x, r)
    }
  good: |
    (float[2,4,6] x) => (y) <float[2,4,6] c> {
      s = Shape(x)
      r = Reshape(c, s)
      y = Add(x, r)
    }
