id: tensorrt/gridsample-mode-name
title: GridSample misreads the mode names of opset 20
versions: ">=8.5"
unverified: ">=10.16"
ops: [GridSample]
when: has("mode") and attr("mode") in ["linear", "cubic"]
effect: wrong
why: Only bilinear and bicubic are recognised, and any other name gives nearest.
remedy: Leave the mode out, or export at opset 16 to 19.
fix: drop-default-attributes
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  opset: 20
  bad: |
    (float[1,4,7,8] x, float[1,3,3,2] g) => (y) { y = GridSample<mode="linear">(x, g) }
  good: |
    (float[1,4,7,8] x, float[1,3,3,2] g) => (y) { y = GridSample(x, g) }
