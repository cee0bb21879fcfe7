id: tensorrt/blank-input
title: An optional input is listed with an empty name
unverified: <10.15
ops: [Conv, Gemm, Dropout, Squeeze, Split, Slice, Trilu, Clip, QuantizeLinear, DequantizeLinear, DeformConv,
  RotaryEmbedding]
when: any(blank(i) for i in counted_inputs)
effect: [load, crash]
why: These importers count the inputs, and do not ask whether the last one is really there.
remedy: Leave the blank input out.
fix: drop-default-attributes
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Gemm)
examples:
  bad: |
    (float[2,4] x) => (y) <float[4,2] w> { y = Gemm(x, w, "") }
  good: |
    (float[2,4] x) => (y) <float[4,2] w> { y = Gemm(x, w) }
