id: tensorrt/resize-cubic
title: Resize is cubic
versions: <8.5
ops: [Resize]
when: attr("mode") == "cubic"
effect: load
why: Cubic interpolation came in 8.5.
remedy: Use linear, or two matrix products for fixed sizes.
fix: resize-to-matmul
source: https://github.com/onnx/onnx-tensorrt/blob/8.2-GA/builtin_op_importers.cpp
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="cubic">(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="linear">(x, , s) }
