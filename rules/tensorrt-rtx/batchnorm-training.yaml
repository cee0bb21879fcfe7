id: tensorrt-rtx/batchnorm-training
title: BatchNormalization is in training mode
ops: [BatchNormalization]
when: attr("training_mode", 0) != 0
effect: load
why: The parser refuses the mode.
remedy: Put the model in eval mode before exporting.
source: survey
examples:
  opset: 15
  bad: |
    (float[1,4,7,8] x) => (float[1,4,7,8] y) <float[4] c> {
      y, m, v = BatchNormalization<training_mode=1>(x, c, c, c, c)
    }
  good: |
    (float[1,4,7,8] x) => (float[1,4,7,8] y) <float[4] c> { y = BatchNormalization(x, c, c, c, c) }
