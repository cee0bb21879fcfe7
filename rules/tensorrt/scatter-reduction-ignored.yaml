id: tensorrt/scatter-reduction-ignored
title: A scatter ignores its reduction
versions: <10
ops: [ScatterND, ScatterElements]
when: attr("reduction", "none") != "none"
effect: wrong
why: Values are overwritten instead of combined.
remedy: Gather the old values, combine them, and scatter the result.
fix: [scatter-without-reduction, scatter-to-matmul]
source: https://github.com/onnx/onnx-tensorrt/blob/8.6-GA/builtin_op_importers.cpp
examples:
  opset: 16
  bad: |
    (float[4,6] x, float[1,6] u) => (y) <int64[1,1] i = {2}> { y = ScatterND<reduction="add">(x, i, u) }
  good: |
    (float[4,6] x, float[1,6] u) => (y) <int64[1,1] i = {2}> { y = ScatterND(x, i, u) }
