id: barracuda/cast-keeps-fraction
title: Cast to an integer keeps the fraction
versions: ">=0.3"
ops: [Cast]
when: >-
  "int" in out_dtype and not whole_numbers(0) and not graph_input(0) and (producer(0) not in ["Slice", "Split",
  "Gather", "Reshape"])
effect: wrong
why: Cast is imported as Identity.
remedy: Round towards zero with Floor first.
fix: truncate-before-cast
source:
  - https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
  - https://github.com/Unity-Technologies/barracuda-release/issues/218
examples:
  bad: |
    (float[4,6] x) => (y) {
      m = Exp(x)
      y = Cast<to=7>(m)
    }
  good: |
    (float[4,6] x) => (y) {
      m = Floor(x)
      y = Cast<to=7>(m)
    }
