id: sentis/window-datatype
title: A window function ignores output_datatype
versions: ">=2.4"
ops: [BlackmanWindow, HammingWindow, HannWindow, MelWeightMatrix]
when: |
  "int" in out_dtype
effect: wrong
severity: warning
why: The result is always float32, so nothing is rounded to a whole number.
remedy: Leave the attribute out and cast afterwards.
fix: fold-constants
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
examples:
  opset: 17
  bad: |
    (float[8] x) => (y) <int64 n = {8}> {
      w = HannWindow<output_datatype=6>(n)
      f = Cast<to=1>(w)
      y = Mul(x, f)
    }
  good: |
    (float[8] x) => (y) <int64 n = {8}> {
      w = HannWindow<output_datatype=11>(n)
      f = Cast<to=1>(w)
      y = Mul(x, f)
    }
