id: sentis/cast-to-bool
title: Cast to bool does not give 0 or 1
ops: [Cast]
when: |
  out_dtype == "bool" and dtype(0) != "bool" and not (producer(0) == "Cast" and producer(0).dtype(0) == "bool")
  and not (known(value(0)) and all(v in [0, 1] for v in value(0)))
  and (floating(0) or graph_output or any(n not in ["Where", "Not", "NonZero"] for n in consumers))
effect: wrong
severity: warning
why: >-
  It is a cast to int, so 0.5 is false and 2 stays 2. Where, Not and NonZero accept any whole number, but And, Or and
  Xor work on its bits. Values that are already 0 or 1 are safe. This follows from the code and has not been observed.
remedy: Write Not(Equal(x, 0)).
fix: truncate-before-cast
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXNodeWrapper.cs (DataTypeFromOnnxDataType)
examples:
  bad: |
    (float[4,6] x) => (y) { y = Cast<to=9>(x) }
  good: |
    (float[4,6] x) => (y) <float z = {0}> { y = Greater(x, z) }
