id: tensorrt/scatter-larger-than-data
title: ScatterElements has more indices than data along an axis
ops: [ScatterElements, Scatter]
when: >-
  attr("reduction", "none") == "none"
  and any(k not in dynamic(0) and k not in dynamic(1) and shape(1)[k] > shape(0)[k] for k in range(rank(0)))
effect: load
why: The parser wants the indices to be no longer than the data on any axis, even the one that is scattered along.
remedy: Scatter in several steps.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (addScatterLayer)
examples:
  bad: |
    (float[2,3] x, float[3,1] u) => (y) <int64[3,1] i = {0, 1, 0}> { y = ScatterElements(x, i, u) }
  good: |
    (float[2,3] x, float[2,1] u) => (y) <int64[2,1] i = {0, 1}> { y = ScatterElements(x, i, u) }
