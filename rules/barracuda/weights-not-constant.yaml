id: barracuda/weights-not-constant
title: A weight or a parameter is computed
versions: ">=0.3"
ops: [Conv, ConvTranspose, Gemm, MatMul, BatchNormalization, InstanceNormalization, OneHot, Slice]
when: |
  before("3") and computed(1) if op == "Gemm"
  else before("2") and computed(1) if op == "MatMul"
  else since("1") and (
    computed(4) if op == "BatchNormalization"
    else before("2") and (computed(1) or computed(2)) if op == "Slice"
    else computed(1)
  )
effect: {"<1": wrong, ">=1": load}
message: "{op} needs a constant where the model computes a value"
why: >-
  The importer needs the values as it reads the node, and from 2.0 even an Identity or a Cast in between hides them.
  0.3 warns and drops the node. MatMul takes a computed operand from 2.0, and Gemm from 3.0.
remedy: Export the value as an initializer.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,8,8] x, float[4,4,3,3] w) => (y) { y = Conv<kernel_shape=[3,3]>(x, w) }
  good: |
    (float[1,4,8,8] x) => (y) <float[4,4,3,3] w> { y = Conv<kernel_shape=[3,3]>(x, w) }
