id: tensorrt/quantize-layout
title: Quantisation has blocks, an axis or a type that its layer does not take
ops: [QuantizeLinear, DequantizeLinear]
effect: load
why: >-
  An axis with a scale for each element must be static, and blocks must divide their axis and be longer than 1. Results
  are int8, 8-bit floats or an even number of 4-bit values.
remedy: Quantise again, to symmetric int8 or with a block size that divides the axis.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (QuantDequantLinearHelper)
cases:
  - title: Blocks of one element, or that do not divide the axis
    when: >-
      attr("block_size", 0) > 0 and size(1) > 1 and rank(1) > 1
      and (attr("block_size") == 1 or shape(0)[axis] % shape(1)[axis] != 0)
    examples:
      opset: 21
      bad: |
        (float[1,8] x) => (y) <float[1,3] s = {1, 1, 1}> {
          q = QuantizeLinear<block_size=3, output_dtype=3>(x, s)
          y = DequantizeLinear<block_size=3>(q, s)
        }
      good: |
        (float[4,6] x) => (y) { y = Round(x) }
  - title: A scale for each element of a dynamic axis
    when: rank(1) == 1 and size(1) > 1 and varies(0, axis(1))
    examples:
      shapes: {x: 2x3}
      bad: |
        (float[N,3] x) => (y) <float[2] s = {1, 1}, int8[2] z = {0, 0}> {
          q = QuantizeLinear<axis=0>(x, s, z)
          y = DequantizeLinear<axis=0>(q, s, z)
        }
      good: |
        (float[N,3] x) => (y) { y = Round(x) }
  - title: Another type of result, or an odd number of 4-bit values
    ops: [QuantizeLinear]
    when: >-
      (attr("output_dtype", 0) != 0 and n_in < 3 and out_dtype not in ["int8", "int4", "float8e4m3fn", "float4e2m1"])
      or (out_dtype in ["int4", "float4e2m1"] and dynamic(0) == [] and packs_unevenly)
    examples:
      opset: 21
      bad: |
        (float[3,3] x) => (y) <float s = {1}> {
          q = QuantizeLinear<output_dtype=22>(x, s)
          y = DequantizeLinear(q, s)
        }
      good: |
        (float[4,6] x) => (y) { y = Round(x) }
