id: barracuda/parameter-dropped
title: A computed bias, bound or statistic is silently dropped
versions: ">=0.3"
ops: [Conv, ConvTranspose, Gemm, BatchNormalization, InstanceNormalization, Clip, NonMaxSuppression]
effect: wrong
message: "{op} ignores an input that is not a constant"
why: >-
  An optional input that is not a constant is replaced by its default: 0 for a bias, a mean or a threshold, 1 for a
  scale, nothing for a bound. From 2.0 an Identity in between is enough.
remedy: Export the value as an initializer.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXNodeWrapper.cs
cases:
  - title: The bias of a convolution
    ops: [Conv, ConvTranspose]
    when: computed(2) and not (known(value(2)) and all(v == 0 for v in value(2)))
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,3,3] w, float[4] stored> {
          b = Identity(stored)
          y = Conv(x, w, b)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,3,3] w, float[4] b> { y = Conv(x, w, b) }
  - title: The bias of Gemm
    versions: ">=1,<3"
    ops: [Gemm]
    when: computed(2)
    examples:
      bad: |
        (float[4,6] x) => (y) <float[6,5] w, float[5] stored> {
          b = Identity(stored)
          y = Gemm(x, w, b)
        }
      good: |
        (float[4,6] x) => (y) <float[6,5] w, float[5] stored> {
          b = Identity(stored)
          y = Gemm(x, w, stored)
        }
  - title: The scale, bias or mean of BatchNormalization
    versions: ">=1"
    ops: [BatchNormalization]
    when: computed(1) or computed(2) or computed(3)
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4] stored, float[4] c> {
          b = Identity(stored)
          y = BatchNormalization(x, c, b, c, c)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] stored, float[4] c> {
          b = Identity(stored)
          y = BatchNormalization(x, c, stored, c, c)
        }
  - title: The bias of InstanceNormalization
    versions: ">=1"
    ops: [InstanceNormalization]
    when: computed(2)
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4] stored, float[4] c> {
          b = Identity(stored)
          y = InstanceNormalization(x, c, b)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] stored, float[4] c> {
          b = Identity(stored)
          y = InstanceNormalization(x, c, stored)
        }
  - title: A bound of Clip
    versions: ">=1"
    ops: [Clip]
    when: computed(1) or computed(2)
    examples:
      bad: |
        (float[4,6] x) => (y) <float stored> {
          b = Identity(stored)
          y = Clip(x, b)
        }
      good: |
        (float[4,6] x) => (y) <float stored> {
          b = Identity(stored)
          y = Clip(x, stored)
        }
  - title: A threshold of NonMaxSuppression
    versions: ">=1"
    ops: [NonMaxSuppression]
    when: const(2) and (computed(3) or computed(4))
    examples:
      bad: |
        (float[1,6,4] x, float[1,1,6] s) => (y) <int64[1] n = {3}, float[1] stored> {
          b = Identity(stored)
          y = NonMaxSuppression(x, s, n, b)
        }
      good: |
        (float[1,6,4] x, float[1,1,6] s) => (y) <int64[1] n = {3}, float[1] stored> {
          b = Identity(stored)
          y = NonMaxSuppression(x, s, n, stored)
        }
