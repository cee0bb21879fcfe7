id: opencv/lstm-reverse
title: A reversed LSTM returns the wrong final state
versions: <5.1
ops: [LSTM]
when: attr("direction") == "reverse" and used(1)
effect: wrong
why: The sequence is computed correctly, but the final state is taken from its last position instead of its first.
remedy: Reverse the sequence around a forward layer.
fix: unroll-recurrent
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L1576 (ONNXImporter::lstm_add_transform)
examples:
  bad: |
    (float[5,1,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b, float[1,1,3] h> {
      g, last = LSTM<hidden_size=3, direction="reverse">(x, w, r, b, , h, h)
      y = Relu(last)
    }
  good: |
    (float[5,1,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b, float[1,1,3] h> {
      g, last = LSTM<hidden_size=3>(x, w, r, b, , h, h)
      y = Relu(last)
    }
