id: opencv/quantized-broadcast
title: QLinearAdd or QLinearMul has operands that the 8-bit layers do not line up
versions: ">=4.7,<5"
ops: [com.microsoft.QLinearAdd, com.microsoft.QLinearMul]
when: not all_foldable and not any(foldable(k) and size(k) == 1 for k in [0, 3])
effect: [run, wrong]
why: >-
  There is no general broadcasting in 8 bits. The importer chooses, at a batch of 1, between a layer for equal shapes and
  a Scale layer, whose smaller operand has to cover a run of axes from a fixed start.
remedy: Quantise in the QDQ format, or leave Add and Mul out of the quantisation.
source:
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp (ONNXImporter::parseQEltwise)
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/int8layers/scale_layer.cpp (ScaleLayerInt8Impl::forward)
cases:
  - title: The constant is a matrix, which the importer transposes
    when: any(foldable(k) and rank(k) == 2 and min(shape(k)) > 1 for k in [0, 3])
    effect: [wrong, run]
    examples:
      bad: |
        (float[4,6] x) => (float[4,6] y) <float s = {0.05}, uint8 z = {120}, uint8[4,6] c> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearAdd(q, s, z, c, s, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (float[4,6] x) => (float[4,6] y) <float s = {0.05}, uint8 z = {120}, uint8[6] c> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearAdd(q, s, z, c, s, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
  - title: The constant has the shape of one sample, and the batch is larger
    when: |
      not tracks_dynamic_shapes and any(
        foldable(k) and (rank(k) == out_rank or [rank(k), out_rank] == [1, 2])
        and padded_shape(k) == first_shape(3 - k) and padded_shape(k) != out_shape
        for k in [0, 3])
    examples:
      bad: |
        (float[N,4,6,6] x) => (float[N,4,6,6] y) <float s = {0.05}, uint8 z = {120}, uint8[1,4,6,6] c> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearAdd(q, s, z, c, s, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (float[N,4,6,6] x) => (float[N,4,6,6] y) <float s = {0.05}, uint8 z = {120}, uint8[4,6,6] c> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearAdd(q, s, z, c, s, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
  - title: The smaller operand does not cover a run of axes from the Scale layer's start
    when: |
      shape(0) != shape(3) and not any(
        shape(3 - k) == out_shape and any(
          prod(padded_shape(k)[end:]) == 1 and any(
            start < end and prod(padded_shape(k)[:start]) == 1 and padded_shape(k)[start:end] == out_shape[start:end]
            for start in [out_rank - rank(k) if initializer(k) else 1])
          for end in range(out_rank + 1))
        for k in [0 if foldable(0) else 3])
    examples:
      bad: |
        (float[2,4,6,6] x) => (float[2,4,6,6] y) <float s = {0.05}, uint8 z = {120}, uint8[1,4,1,1] c> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearAdd(q, s, z, c, s, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (float[2,4,6,6] x) => (float[2,4,6,6] y) <float s = {0.05}, uint8 z = {120}, uint8[4,1,1] c> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearAdd(q, s, z, c, s, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
  - title: A constant of the full shape comes first, and takes the other operand's scale and zero point
    when: foldable(0) and rank(0) > 2 and shape(0) == shape(3) and [value(1), value(2)] != [value(4), value(5)]
    effect: wrong
    examples:
      bad: |
        (float[1,4,6,6] x) => (float[1,4,6,6] y) <float s = {0.05}, uint8 z = {120}, uint8[1,4,6,6] c, float t = {0.01}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearAdd(c, t, z, q, s, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (float[1,4,6,6] x) => (float[1,4,6,6] y) <float s = {0.05}, uint8 z = {120}, uint8[1,4,6,6] c, float t = {0.01}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearAdd(q, s, z, c, t, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
  - title: A constant along the last axes magnifies the levels, which are clipped before the zero points are added
    ops: [com.microsoft.QLinearMul]
    when: |
      literal(3) and size(3) <= 4096 and shape(3)[-1] > 1 and shape(3) != out_shape
      and max(abs(level - value(5)[0]) for level in value(3)) * value(4)[0] * value(1)[0] > 1.1 * value(6)[0]
    effect: wrong
    severity: warning
    message: QLinearMul clips its levels before it adds the zero points
    examples:
      bad: |
        (float[16,6] x) => (float[16,6] y) <float s = {0.05}, uint8 z = {0}, uint8[6] c = {9,20,30,40,50,60}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearMul(q, s, z, c, s, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (float[6,16] x) => (float[6,16] y) <float s = {0.05}, uint8 z = {0}, uint8[6,1] c = {9,20,30,40,50,60}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearMul(q, s, z, c, s, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
