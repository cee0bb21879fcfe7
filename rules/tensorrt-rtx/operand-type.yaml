id: tensorrt-rtx/operand-type
title: An operator has a type that its layer does not take
ops: [MatMul, Gemm, Einsum, PRelu, ReduceLogSumExp, ReduceLogSum, Resize, Upsample, DepthToSpace, SpaceToDepth,
  GridSample, ReduceL2, Relu, Erf, ReduceMax, ReduceMin]
effect: load
message: "{op} does not take {dtype(0)}"
why: These layers have no kernel for the type.
remedy: Cast to float around the node.
source:
  - https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (unaryHelper, activationHelper, reduceTensor)
  - survey
cases:
  - title: Integers in a product
    ops: [MatMul, Gemm, Einsum, PRelu]
    when: dtype(0) in ["int32", "int64"]
    examples:
      bad: |
        (int32[4,4] x) => (y) { y = MatMul(x, x) }
      good: |
        (float[4,4] x) => (y) { y = MatMul(x, x) }
  - title: Integers in a function of floats
    ops: [ReduceLogSumExp, ReduceLogSum, ReduceL2, Erf]
    when: dtype(0) in ["int32", "int64"]
    examples:
      bad: |
        (int32[4,4] x) => (y) { y = ReduceLogSumExp(x) }
      good: |
        (float[4,4] x) => (y) { y = ReduceLogSumExp(x) }
  - title: Integers in Relu
    ops: [Relu]
    when: dtype(0) in ["int32", "int64"]
    fix: relu-to-max
    examples:
      opset: 14
      bad: |
        (int32[4] x) => (y) { y = Relu(x) }
      good: |
        (float[4] x) => (y) { y = Relu(x) }
  - title: Integers or booleans in Resize
    ops: [Resize, Upsample]
    when: dtype(0) in ["int32", "int64", "bool"]
    examples:
      bad: |
        (int32[1,1,4,4] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize(x, , s) }
      good: |
        (float[1,1,4,4] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize(x, , s) }
  - title: Booleans in an operator on images
    ops: [DepthToSpace, SpaceToDepth, GridSample]
    when: dtype(0) == "bool"
    examples:
      bad: |
        (bool[1,4,2,2] x) => (y) { y = DepthToSpace<blocksize=2>(x) }
      good: |
        (float[1,4,2,2] x) => (y) { y = DepthToSpace<blocksize=2>(x) }
  - title: Booleans in a reduction
    ops: [ReduceMax, ReduceMin]
    when: dtype(0) == "bool" and (before("1.7") or not reduces_nothing)
    examples:
      opset: 20
      bad: |
        (bool[4,2] x) => (y) { y = ReduceMax(x) }
      good: |
        (int32[4,2] x) => (y) { y = ReduceMax(x) }
