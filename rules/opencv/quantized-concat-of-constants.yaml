id: opencv/quantized-concat-of-constants
title: QLinearConcat joins constants
versions: ">=4.7,<5"
ops: [com.microsoft.QLinearConcat]
when: >-
  not all_const and all(const(i) or (producer(i) == "QuantizeLinear" and producer(i).const(0)) for i in range(2, n_in, 3))
effect: load
why: >-
  The importer folds the node, and stores the result under the layer's name, where no reader looks for it. A detector's
  grid of anchors is built this way.
remedy: Fold the constants before quantising.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp (ONNXImporter::parseQConcat)
examples:
  bad: |
    (float[1,4,6] x) => (float[1,4,6] y) <float s = {0.05}, uint8 z = {120}, float[1,2,6] v, uint8[1,2,6] b> {
      a = QuantizeLinear(v, s, z)
      c = com.microsoft.QLinearConcat<axis=1>(s, z, a, s, z, b, s, z)
      d = DequantizeLinear(c, s, z)
      y = Add(x, d)
    }
  good: |
    (float[1,2,6] x) => (float[1,4,6] y) <float s = {0.05}, uint8 z = {120}, uint8[1,2,6] b> {
      a = QuantizeLinear(x, s, z)
      c = com.microsoft.QLinearConcat<axis=1>(s, z, a, s, z, b, s, z)
      y = DequantizeLinear(c, s, z)
    }
