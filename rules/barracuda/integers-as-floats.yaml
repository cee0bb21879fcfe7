id: barracuda/integers-as-floats
title: Integer inputs are held as float32
versions: ">=1"
scope: model
when: any("int" in dtype_of(name) for name in model_inputs)
effect: usage
severity: note
why: Declared types are ignored, so whole numbers above 2^24 lose precision, and constants are clamped to 32 bits.
remedy: Feed floats, and keep ids below 16,777,216.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXTensor.cs
examples:
  bad: |
    (int64[4] x) => (y) { y = Identity(x) }
  good: |
    (float[4] x) => (y) { y = Identity(x) }
