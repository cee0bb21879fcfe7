id: opencv/quantized-input
title: An input of the model is already quantised
versions: ">=4.7,<5"
effect: [run, wrong]
why: >-
  The 4.x engine turns every input into float32. The 8-bit layers refuse that, and DequantizeLinear goes on to use a
  uint8 zero point that has been lowered by 128.
remedy: Give the model a float input, and quantise it inside.
source:
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layer_internals.hpp#L177 (DataLayer::forward)
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L3315 (ONNXImporter::parseQuantDequant)
cases:
  - title: DequantizeLinear reads a uint8 input
    ops: [DequantizeLinear]
    when: graph_input(0) and dtype(0) == "uint8" and const(2)
    effect: wrong
    fix: quantize-in-float
    examples:
      bad: |
        (uint8[1,4,6,6] x) => (y) <float s = {0.05}, uint8 z = {120}> { y = DequantizeLinear(x, s, z) }
      good: |
        (int8[1,4,6,6] x) => (y) <float s = {0.05}, int8 z = {-8}> { y = DequantizeLinear(x, s, z) }
  - title: A quantised operator reads the input
    when: >-
      (op_type[:7] == "QLinear" or op_type == "QGemm") and any(graph_input(i) and dtype(i) in ["int8", "uint8"] for i in
      ([2] if op_type == "QLinearConcat" and dtype(2) == "uint8" else [0]))
    examples:
      bad: |
        (uint8[4,6] x) => (y) <float s = {0.05}, uint8 z = {120}, int8[6,6] w, int8 u = {0}> {
          r = QLinearMatMul(x, s, z, w, s, u, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (float[4,6] x) => (float[4,6] y) <float s = {0.05}, uint8 z = {120}, int8[6,6] w, int8 u = {0}> {
          q = QuantizeLinear(x, s, z)
          r = QLinearMatMul(q, s, z, w, s, u, s, z)
          y = DequantizeLinear(r, s, z)
        }
