id: tensorrt/pad-axes
title: Pad has an axes input
versions: <10
ops: [Pad]
when: given(3) and (since("8.5") or given(2) or [a % rank(0) for a in value(3)] != range(rank(0) - size(3), rank(0)))
effect: {"<8.5": wrong, ">=8.5": load}
why: 8.5 and 8.6 refuse the input, even as a constant. Earlier versions ignore it and the value, and pad the last axes.
remedy: List the amounts for every axis, or export at opset 17 or lower.
fix: plain-pad
source:
  - https://github.com/onnx/onnx-tensorrt/blob/8.5-GA/builtin_op_importers.cpp (Pad)
  - https://github.com/onnx/onnx-tensorrt/blob/8.4-GA/builtin_op_importers.cpp (Pad)
examples:
  opset: 18
  bad: |
    (float[4,6] x) => (y) <int64[2] p = {1,1}, int64[1] a = {0}> { y = Pad(x, p, , a) }
  good: |
    (float[4,6] x) => (y) <int64[4] p = {1,0,1,0}> { y = Pad(x, p) }
