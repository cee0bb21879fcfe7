id: tensorrt/batchnorm-training
title: BatchNormalization is in training mode
unverified: ">=10.2"
ops: [BatchNormalization]
when: attr("training_mode", 0) != 0
effect: {"<8.5": wrong, ">=8.5": load}
why: 8.2 ignores the mode and later versions refuse it.
remedy: Put the model in eval mode before exporting.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpCheckers.cpp
examples:
  opset: 15
  bad: |
    (float[1,4,7,8] x) => (float[1,4,7,8] y) <float[4] c> {
      y, m, v = BatchNormalization<training_mode=1>(x, c, c, c, c)
    }
  good: |
    (float[1,4,7,8] x) => (float[1,4,7,8] y) <float[4] c> { y = BatchNormalization(x, c, c, c, c) }
