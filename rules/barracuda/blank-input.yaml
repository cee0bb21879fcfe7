id: barracuda/blank-input
title: An optional input is blank or missing where the importer asks for it
versions: ">=2"
ops: [Sum, Pad, Resize, NonMaxSuppression, LSTM]
when: >-
  n_in == 1 if op == "Sum" else blank(2) if op == "Pad" else blank(2) or blank(3) or blank(4) if op ==
  "NonMaxSuppression" else blank(3)
effect: load
message: "{op} lacks an input that the importer asks for"
why: The importer goes by the number of inputs, and throws when one of them has an empty name.
remedy: Leave trailing inputs off, and give the others.
fix: [drop-default-attributes, drop-single-operand]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXNodeWrapper.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> { y = Pad(x, p, "") }
  good: |
    (float[1,4,7,8] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> { y = Pad(x, p) }
