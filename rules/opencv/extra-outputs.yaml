id: opencv/extra-outputs
title: A second output is not computed
ops: [LayerNormalization, Dropout, BatchNormalization, LSTM]
when: >-
  used(1) and (before("4.6") if op == "LSTM" else before("5") if op == "LayerNormalization" else not given(2) and
  before("5.1") if op == "Dropout" else True)
effect: run
message: "{op} does not compute its second output"
why: >-
  The statistics of normalisation layers and the mask of Dropout are missing or wrong, as is the final state of LSTM
  in 4.5.
remedy: Export in eval mode, without those outputs.
source: survey
examples:
  opset: 15
  bad: |
    (float[1,4,7,8] x) => (float[1,4,7,8] y, float[4] z) <float[4] c> {
      y, z, v = BatchNormalization<training_mode=1>(x, c, c, c, c)
    }
  good: |
    (float[1,4,7,8] x) => (float[1,4,7,8] y) <float[4] c> { y = BatchNormalization(x, c, c, c, c) }
