id: barracuda/resize-mode
title: Resize uses a mode that Barracuda lacks
versions: ">=1"
ops: [Resize]
when: >-
  attr("mode") == "cubic" or (attr("mode") == "linear" and opset >= 11 and coordinates not in ["half_pixel",
  "pytorch_half_pixel"])
effect: wrong
why: >-
  The importer warns, then resamples cubic as nearest, and linear always with half-pixel coordinates. Its warnings
  about the usual nearest export are harmless.
remedy: Use linear without align_corners, or two matrix products for fixed sizes.
fix: resize-to-matmul
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="cubic">(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="linear">(x, , s) }
