id: tensorrt-rtx/float-type
extends: tensorrt/float-type
ops: [LpPool, LpNormalization, GlobalLpPool, Mish, HardSwish, MeanVarianceNormalization, HannWindow, HammingWindow,
  BlackmanWindow, RandomNormal, RandomNormalLike, RandomUniform, RandomUniformLike, STFT, Gemm, GRU, RNN]
why: >-
  Several importers list fewer types than the standard does. Others mix float32 constants of their own with the input,
  which a strongly typed network refuses.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp
cases:
  - title: bfloat16
    ops: [LpPool, LpNormalization, GlobalLpPool, Mish, HardSwish]
    when: dtype(0) == "bfloat16"
    examples:
      opset: 22
      bad: |
        (float[2,4] x) => (y) { h = Cast<to=16>(x)  n = LpNormalization(h)  y = Cast<to=1>(n) }
      good: |
        (float[2,4] x) => (y) { y = LpNormalization(x) }
  - title: A window that is not float32, or random numbers that are neither that nor float16
    when: makes_other_floats
    examples:
      opset: 17
      bad: |
        (float16[8] x) => (y) <int64 n = {8}> { w = HannWindow<output_datatype=10>(n)  y = Mul(x, w) }
      good: |
        (float[8] x) => (y) <int64 n = {8}> { w = HannWindow(n)  y = Mul(x, w) }
  - title: MeanVarianceNormalization in half precision
    ops: [MeanVarianceNormalization]
    when: is_half(0)
    examples:
      bad: |
        (float16[1,2,4,4] x) => (float16[1,2,4,4] y) { y = MeanVarianceNormalization(x) }
      good: |
        (float[1,2,4,4] x) => (float[1,2,4,4] y) { y = MeanVarianceNormalization(x) }
  - title: In half precision, STFT, a scaled Gemm, or GRU or RNN with no initial state
    versions: <1.7
    unverified: ">=1.5"
    ops: [STFT, Gemm, GRU, RNN]
    when: >-
      is_half(0) and (attr("alpha") != 1 or (given(2) and attr("beta") != 1) if op == "Gemm" else not given(5))
    examples:
      bad: |
        (float16[2,4] x, float16[4,2] w) => (y) { y = Gemm<alpha=0.5>(x, w) }
      good: |
        (float16[2,4] x, float16[4,2] w) => (y) { y = Gemm(x, w) }
