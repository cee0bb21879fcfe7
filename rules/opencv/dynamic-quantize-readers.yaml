id: opencv/dynamic-quantize-readers
title: Something other than DequantizeLinear reads a DynamicQuantizeLinear
versions: ">=4.14,<5"
ops: [DynamicQuantizeLinear]
when: any(any(reader != "DequantizeLinear" for reader in consumers(k)) for k in range(n_out))
effect: [load, wrong]
why: >-
  The layer hands on signed bytes, and its scale as four of them. Only DequantizeLinear decodes that, and ONNX Runtime's
  quantiser multiplies by the scale.
remedy: Quantise statically, or use the float model.
fix: spell-out-quantizer
source: https://github.com/opencv/opencv/blob/4.14.0/modules/dnn/src/int8layers/quantize_dynamic_layer.cpp#L36
examples:
  bad: |
    (float[4,6] x) => (y) {
      q, s, z = DynamicQuantizeLinear(x)
      y = Mul(x, s)
    }
  good: |
    (float[4,6] x) => (y) {
      q, s, z = DynamicQuantizeLinear(x)
      y = DequantizeLinear(q, s, z)
    }
