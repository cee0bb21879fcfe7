id: barracuda/parameter-dropped
title: A computed bias, bound or statistic is silently dropped
versions: ">=0.3"
ops: [Conv, ConvTranspose, Gemm, BatchNormalization, InstanceNormalization, Clip, NonMaxSuppression]
when: |
  computed(2) if op in ["Conv", "ConvTranspose"]
  else since("1") and (
    computed(2) and before("3") if op == "Gemm"
    else computed(1) or computed(2) or computed(3) if op == "BatchNormalization"
    else computed(1) or computed(2) if op == "Clip"
    else const(2) and (computed(3) or computed(4)) if op == "NonMaxSuppression"
    else computed(2)
  )
effect: wrong
message: "{op} ignores an input that is not a constant"
why: >-
  An optional input that is not a constant is replaced by its default: 0 for a bias, a mean or a threshold, 1 for a
  scale, nothing for a bound. From 2.0 an Identity in between is enough.
remedy: Export the value as an initializer.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXNodeWrapper.cs
examples:
  bad: |
    (float[1,4,7,8] x, float[4] b) => (y) <float[4,4,3,3] w> { y = Conv(x, w, b) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w, float[4] b> { y = Conv(x, w, b) }
