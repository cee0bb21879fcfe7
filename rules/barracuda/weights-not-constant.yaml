id: barracuda/weights-not-constant
title: A weight or a parameter is computed
versions: ">=0.3"
ops: [Conv, ConvTranspose, Gemm, MatMul, BatchNormalization, InstanceNormalization, OneHot, Slice]
effect: {"<1": wrong, ">=1": load}
message: "{op} needs a constant where the model computes a value"
why: >-
  The importer needs the values as it reads the node, and from 2.0 even an Identity or a Cast in between hides them.
  0.3 warns and drops the node. MatMul takes a computed operand from 2.0, and Gemm from 3.0.
remedy: Export the value as an initializer.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
cases:
  - title: The weights of a convolution, the scale of InstanceNormalization or the depth of OneHot
    versions: ">=1"
    ops: [Conv, ConvTranspose, InstanceNormalization, OneHot]
    when: computed(1)
    examples:
      bad: |
        (float[1,4,8,8] x) => (y) <float[4,4,3,3] stored> {
          b = Identity(stored)
          y = Conv<kernel_shape=[3,3]>(x, b)
        }
      good: |
        (float[1,4,8,8] x) => (y) <float[4,4,3,3] stored> {
          b = Identity(stored)
          y = Conv<kernel_shape=[3,3]>(x, stored)
        }
  - title: The second operand of Gemm
    versions: <3
    ops: [Gemm]
    when: computed(1)
    examples:
      bad: |
        (float[4,6] x) => (y) <float[6,5] stored> {
          b = Identity(stored)
          y = Gemm(x, b)
        }
      good: |
        (float[4,6] x) => (y) <float[6,5] stored> {
          b = Identity(stored)
          y = Gemm(x, stored)
        }
  - title: The second operand of MatMul
    versions: <2
    ops: [MatMul]
    when: computed(1)
    examples:
      bad: |
        (float[4,6] x) => (y) <float[6,5] stored> {
          b = Identity(stored)
          y = MatMul(x, b)
        }
      good: |
        (float[4,6] x) => (y) <float[6,5] stored> {
          b = Identity(stored)
          y = MatMul(x, stored)
        }
  - title: The variance of BatchNormalization
    versions: ">=1"
    ops: [BatchNormalization]
    when: computed(4)
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4] stored, float[4] c> {
          b = Identity(stored)
          y = BatchNormalization(x, c, c, c, b)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] stored, float[4] c> {
          b = Identity(stored)
          y = BatchNormalization(x, c, c, c, stored)
        }
  - title: The bounds of Slice
    versions: ">=1,<2"
    ops: [Slice]
    when: computed(1) or computed(2)
    examples:
      bad: |
        (float[4,6] x, int64[1] b) => (float[A,6] y) <int64[1] a = {0}> { y = Slice(x, a, b) }
      good: |
        (float[4,6] x) => (y) <int64[1] a = {0}, int64[1] b = {2}> { y = Slice(x, a, b) }
