id: barracuda/cast-does-nothing
title: Cast leaves values as they are
versions: ">=0.3"
ops: [Cast]
when: >-
  (out_dtype == "bool" and dtype(0) != "bool") or ("int" in out_dtype and not whole_numbers(0) and producer(0) in ["",
  "Slice", "Split", "Gather", "Reshape"])
effect: wrong
severity: warning
why: >-
  Cast is imported as Identity, so fractions stay and booleans are not forced to 0 or 1. Whether that matters here
  depends on the data.
remedy: Feed whole numbers, or compare with zero instead of casting to bool.
fix: truncate-before-cast
source:
  - https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
  - https://github.com/Unity-Technologies/barracuda-release/issues/218
examples:
  bad: |
    (float[4,6] x) => (y) { y = Cast<to=9>(x) }
  good: |
    (float[4,6] x) => (y) { y = Cast<to=1>(x) }
