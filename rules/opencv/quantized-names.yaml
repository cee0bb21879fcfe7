id: opencv/quantized-names
title: A quantised model is not written as the old importer expects
versions: <4.7
effect: [wrong, run, load]
why: >-
  Before 4.7 the importer knows an integer tensor only by its name, X_quantized, and looks for the constants X_scale and
  X_zero_point. That is how ONNX Runtime's quantiser names them in its QOperator format.
remedy: Quantise with `quant_format=QuantFormat.QOperator`, or keep floats.
fix: [fold-constants, products-in-float, quantize-in-float, dequantize]
source: https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_importer.cpp#L733 (ONNXImporter::handleQuantizedNode)
cases:
  - title: An integer tensor or its scale has another name
    when: (op == "QuantizeLinear" or op_type[:7] == "QLinear") and not finds_its_scale
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float s = {0.05}, uint8 z = {100}> {
          q = QuantizeLinear(x, s, z)
          y = DequantizeLinear(q, s, z)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float x_scale = {0.05}, uint8 x_zero_point = {100}> {
          x_quantized = QuantizeLinear(x, x_scale, x_zero_point)
          y = DequantizeLinear(x_quantized, x_scale, x_zero_point)
        }
  - title: A quantiser reads a constant or an input, lacks a zero point, or has several scales
    ops: [QuantizeLinear, DequantizeLinear]
    when: const(0) or n_in != 3 or size(1) > 1 or (op == "DequantizeLinear" and input_name(0)[-9:] != "quantized")
    effect: [load, run, wrong, crash]
    examples:
      bad: |
        (float[4,6] x) => (y) <int8[6,5] w_quantized, float w_scale = {0.05}, int8 w_zero_point = {0}> {
          w = DequantizeLinear(w_quantized, w_scale, w_zero_point)
          y = MatMul(x, w)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float x_scale = {0.05}, uint8 x_zero_point = {100}> {
          x_quantized = QuantizeLinear(x, x_scale, x_zero_point)
          y = DequantizeLinear(x_quantized, x_scale, x_zero_point)
        }
