id: openvino/scatternd-reduction
title: ScatterND has a reduction
versions: "<2026.3"
ops: [ScatterND]
when: attr("reduction", "none") != "none"
effect: load
why: The importer refuses the attribute.
remedy: Gather the old values, combine them, and scatter the result.
fix: [scatter-without-reduction, scatter-to-matmul]
source: https://github.com/openvinotoolkit/openvino/blob/030e6c847ab0/src/frontends/onnx/frontend/src/op/scatter_nd.cpp (scatter_nd)
examples:
  opset: 16
  bad: |
    (float[4,3] x, float[2,3] u) => (y) <int64[2,1] i = {1, 2}> { y = ScatterND<reduction="add">(x, i, u) }
  good: |
    (float[4,3] x, float[2,3] u) => (y) <int64[2,1] i = {1, 2}> { y = ScatterND(x, i, u) }
