id: tensorrt/constant-type
title: A constant has a type that TensorRT lacks
effect: load
why: Weights cannot be strings, complex, 16-bit integers or unsigned integers above 8 bits. Nor can a fill be uint8.
remedy: Store the values as int32 or float32.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/WeightsContext.cpp (WeightsContext::convertOnnxWeights)
cases:
  - title: A stored constant
    when: op != "DequantizeLinear" and any(literal(i) and dtype(i) in wide_types for i in inputs)
    message: "{op} reads a constant of a type that TensorRT lacks"
    examples:
      bad: |
        (float[2] x) => (y) <int16[2] c = {1, 2}> { d = Cast<to=1>(c)  y = Add(x, d) }
      good: |
        (float[2] x) => (y) <int32[2] c = {1, 2}> { d = Cast<to=1>(c)  y = Add(x, d) }
  - title: The result of ConstantOfShape or EyeLike
    ops: [ConstantOfShape, EyeLike]
    when: out_dtype in wide_types or (op == "ConstantOfShape" and out_dtype == "uint8" and has_uint8)
    message: "{op} cannot make {out_dtype}"
    examples:
      bad: |
        (float[4,6] x) => (y) { s = Shape(x)  c = ConstantOfShape<value=int16[1] {1}>(s)  y = Cast<to=1>(c) }
      good: |
        (float[4,6] x) => (y) { s = Shape(x)  c = ConstantOfShape<value=int32[1] {1}>(s)  y = Cast<to=1>(c) }
