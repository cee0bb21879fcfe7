id: opencv/extra-outputs
title: A second output is not computed
ops: [LayerNormalization, Dropout, BatchNormalization, LSTM]
when: used(1)
effect: run
message: "{op} does not compute its second output"
why: >-
  The statistics of normalisation layers and the mask of Dropout are missing or wrong, as is the final state of LSTM
  in 4.5.
remedy: Export in eval mode, without those outputs.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L3183 (ONNXImporter::parseLayerNorm)
cases:
  - title: The running statistics of BatchNormalization
    ops: [BatchNormalization]
    effect: [run, wrong]
    examples:
      opset: 15
      bad: |
        (float[1,4,7,8] x) => (float[1,4,7,8] y, float[4] z) <float[4] c> {
          y, z, v = BatchNormalization<training_mode=1>(x, c, c, c, c)
        }
      good: |
        (float[1,4,7,8] x) => (float[1,4,7,8] y) <float[4] c> { y = BatchNormalization(x, c, c, c, c) }
  - title: The mean of LayerNormalization
    ops: [LayerNormalization]
    when: before("5") or n_out == 2
    effect: {"<5": run, ">=5": wrong}
    examples:
      opset: 17
      bad: |
        (float[4,6] x) => (y, z) <float[6] c> { y, z = LayerNormalization(x, c, c) }
      good: |
        (float[4,6] x) => (y) <float[6] c> { y, z = LayerNormalization(x, c, c) }
  - title: The mask of Dropout
    versions: <5.1
    ops: [Dropout]
    effect: [wrong, crash, run]
    examples:
      bad: |
        (float[4,6] x) => (y, z) { y, z = Dropout(x) }
      good: |
        (float[4,6] x) => (y) { y, z = Dropout(x) }
  - title: The final state of LSTM
    versions: <4.6
    ops: [LSTM]
    effect: [load, run]
    examples:
      bad: |
        (float[5,1,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b, float[1,1,3] h> {
          g, last = LSTM<hidden_size=3>(x, w, r, b, , h, h)
          y = Relu(last)
        }
      good: |
        (float[5,1,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b, float[1,1,3] h> {
          g, last = LSTM<hidden_size=3>(x, w, r, b, , h, h)
          y = Relu(g)
        }
