id: barracuda/resize-opset-18
title: Resize ignores the attributes of opset 18
versions: ">=2"
ops: [Resize]
when: (resize_extras and (min(zoom) < 1 or given(3))) or (has("axes") and attr("axes") != range(rank(0)))
effect: wrong
why: antialias and keep_aspect_ratio_policy are not read, and a partial list of axes throws.
remedy: Export at opset 17 or lower, without antialiasing.
fix: resize-to-matmul
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  opset: 18
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,0.5,0.5}> { y = Resize<mode="linear", antialias=1>(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,0.5,0.5}> { y = Resize<mode="linear">(x, , s) }
