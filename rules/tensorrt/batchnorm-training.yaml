id: tensorrt/batchnorm-training
title: BatchNormalization is in training mode
ops: [BatchNormalization]
when: attr("training_mode", 0) != 0 or n_out > 1
effect: {"<8.5": wrong, ">=8.5": load}
why: Before opset 14, further outputs stand for the mode. Versions before 8.5 ignore it, and later ones refuse it.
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
