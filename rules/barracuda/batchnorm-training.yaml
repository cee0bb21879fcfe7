id: barracuda/batchnorm-training
title: BatchNormalization is in training mode
versions: ">=2"
ops: [BatchNormalization]
when: attr("training_mode", 0) != 0
effect: wrong
why: The mode is ignored and the stored statistics are used.
remedy: Put the model in eval mode before exporting.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  opset: 15
  bad: |
    (float[1,4,7,8] x) => (float[1,4,7,8] y) <float[4] c> {
      y, m, v = BatchNormalization<training_mode=1>(x, c, c, c, c)
    }
  good: |
    (float[1,4,7,8] x) => (float[1,4,7,8] y) <float[4] c> { y = BatchNormalization(x, c, c, c, c) }
