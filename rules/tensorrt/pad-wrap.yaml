id: tensorrt/pad-wrap
title: Pad wraps around
versions: <10
ops: [Pad]
when: attr("mode") == "wrap"
effect: load
why: The mode came in 10.0.
remedy: Concatenate slices of the input.
fix: pad-to-gather
source: https://github.com/onnx/onnx-tensorrt/blob/8.6-GA/builtin_op_importers.cpp
examples:
  opset: 19
  bad: |
    (float[4,6] x) => (y) <int64[4] p = {0,1,0,1}> { y = Pad<mode="wrap">(x, p) }
  good: |
    (float[4,6] x) => (y) <int64[4] p = {0,1,0,1}> { y = Pad<mode="edge">(x, p) }
