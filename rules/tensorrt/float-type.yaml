id: tensorrt/float-type
title: An operator has a floating-point type that its importer does not take
ops: [LpPool, LpNormalization, GlobalLpPool, DeformConv, Mish, HardSwish, InstanceNormalization, Clip, STFT, HannWindow,
  HammingWindow, BlackmanWindow, RandomNormal, RandomNormalLike, RandomUniform, RandomUniformLike]
effect: load
message: "{op} does not work in {out_dtype}"
why: Several importers list the types that they take, and the lists are shorter than the standard's.
remedy: Compute the node in float32, and cast its result.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp
cases:
  - title: bfloat16
    ops: [LpPool, LpNormalization, GlobalLpPool, DeformConv, Mish, HardSwish]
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
  - title: InstanceNormalization in bfloat16
    versions: ">=10,<10.15"
    unverified: ">=10.4"
    ops: [InstanceNormalization]
    when: dtype(0) == "bfloat16"
    source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp (InstanceNormalization)
    examples:
      opset: 22
      bad: |
        (bfloat16[1,2,4] x, bfloat16[2] s) => (y) { y = InstanceNormalization(x, s, s) }
      good: |
        (float[1,2,4] x, float[2] s) => (y) { y = InstanceNormalization(x, s, s) }
  - title: STFT in half precision
    unverified: ">=10.16"
    ops: [STFT]
    when: dtype(0) in ["float16", "bfloat16"]
    examples:
      opset: 17
      bad: |
        (float16[1,32,1] x) => (y) <int64 s = {4}, int64 n = {8}> { y = STFT(x, s, , n) }
      good: |
        (float[1,32,1] x) => (y) <int64 s = {4}, int64 n = {8}> { y = STFT(x, s, , n) }
  - title: Clip of float16 with a bound that is not stored, before 8.5
    versions: <8.5
    ops: [Clip]
    when: dtype(0) == "float16" and clips_by_elements
    fix: clip-to-min-max
    source: https://github.com/onnx/onnx-tensorrt/blob/8.4-GA/builtin_op_importers.cpp (Clip)
    examples:
      bad: |
        (float16[4] x, float16 low) => (y) { y = Clip(x, low) }
      good: |
        (float[4] x, float low) => (y) { y = Clip(x, low) }
