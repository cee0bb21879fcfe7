id: tensorrt/pad-negative
title: Pad has a negative amount
versions: ">=8.2,<10.15"
unverified: ">=10.4"
ops: [Pad]
when: not computed(1) and any(p < 0 for p in pads)
effect: load
says: convert padding
why: The parser cannot crop by constant amounts.
remedy: Crop with Slice.
fix: pad-to-concat
source: https://github.com/onnx/onnx-tensorrt/blob/8.6-GA/onnx2trt_utils.cpp (convertOnnxPadding)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[4] p = {0,-1,0,1}> { y = Pad(x, p) }
  good: |
    (float[4,6] x) => (y) <int64[4] p = {0,1,0,1}> { y = Pad(x, p) }
