id: tensorrt/resize-opset-18
title: Resize uses antialiasing or an aspect ratio policy
ops: [Resize]
when: >-
  (resize_extras and (since("10") or min(zoom) < 1 or given(3))) or (has("axes") and (before("10") or computed(2)) and
  attr("axes") != range(rank(0)))
effect: {"<10": wrong, ">=10": load}
why: >-
  TensorRT 8 reads none of the attributes that opset 18 added. Later versions refuse antialias and
  keep_aspect_ratio_policy, and take axes only with constant scales.
remedy: Export without antialiasing, and with a scale for every axis.
fix: resize-to-matmul
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpCheckers.cpp
examples:
  opset: 18
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,0.5,0.5}> { y = Resize<mode="linear", antialias=1>(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,0.5,0.5}> { y = Resize<mode="linear">(x, , s) }
