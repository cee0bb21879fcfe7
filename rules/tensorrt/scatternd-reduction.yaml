id: tensorrt/scatternd-reduction
title: ScatterND has a reduction
versions: ">=10"
ops: [ScatterND]
when: attr("reduction", "none") != "none" or (has("reduction") and before("10.9"))
effect: load
why: The parser refuses any reduction. Before 10.9 it refuses the attribute even when that says none.
remedy: Gather the old values, combine them, and scatter the result.
fix: [drop-default-attributes, scatter-without-reduction, scatter-to-matmul]
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  opset: 16
  bad: |
    (float[4,6] x, float[1,6] u) => (y) <int64[1,1] i = {2}> { y = ScatterND<reduction="add">(x, i, u) }
  good: |
    (float[4,6] x, float[1,6] u) => (y) <int64[1,1] i = {2}> { y = ScatterND(x, i, u) }
