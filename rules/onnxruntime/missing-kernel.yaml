id: onnxruntime/missing-kernel
title: ONNX Runtime has no kernel for a type or an opset
effect: load
says: Could not find an implementation|Failed to find kernel|Kernel not found
why: >-
  Kernels are compiled for some of the types that ONNX allows, to keep the library small, and a new opset can be
  accepted before all of its kernels are registered. Only float16 is converted to a type that has one.
remedy: Cast to float32 or int64 before the node, and back after it.
fix: [fold-constants, compute-in-wider-type, lower-opset, compute-in-float, widen-floats]
source: https://github.com/microsoft/onnxruntime/blob/v1.16.3/docs/OperatorKernels.md
cases:
  - title: A type that the registry of kernels lacks
    when: missing_kernel != ""
    message: ONNX Runtime has no {op} for {missing_kernel} at opset {opset}
    examples:
      opset: 16
      bad: |
        (bool[2,4] c, bool[2,4] a, bool[2,4] b) => (y) { y = Where(c, a, b) }
      good: |
        (bool[2,4] c, float[2,4] a, float[2,4] b) => (y) { y = Where(c, a, b) }
  - title: The operators that changed in opset 19, which 1.15 accepts
    versions: "<1.16"
    ops: [AveragePool, Cast, DequantizeLinear, Equal, Identity, If, Loop, Pad, QuantizeLinear, Reshape, Scan, Shape, Size]
    when: opset == 19 and (op != "Identity" or graph_output)
    message: ONNX Runtime has no {op} at opset 19
    remedy: Export at opset 18.
    fix: lower-opset
    examples:
      opset: 19
      bad: |
        (float[4] x) => (y) { y = Cast<to=7>(x) }
      good: |
        (float[4] x) => (y) { y = Relu(x) }
  - title: The operators that changed in opset 7, before which it has no kernels
    ops: [Add, AveragePool, BatchNormalization, Div, Gemm, Mul, Pow, PRelu, Sub]
    when: opset < 7
    message: ONNX Runtime has no {op} at opset {opset}
    remedy: Convert the model to opset 7 or later.
    fix: convert-opset
    examples:
      opset: 6
      bad: |
        (float[4] x) => (y) { y = Add(x, x) }
      good: |
        (float[4] x) => (y) { y = Relu(x) }
