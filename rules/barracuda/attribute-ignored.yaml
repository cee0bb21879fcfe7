id: barracuda/attribute-ignored
title: An attribute that rarely matters is ignored
versions: ">=1"
ops: [ArgMax, ArgMin, OneHot, LSTM, MaxPool]
when: |
  attr("axis") not in [-1, rank(0)] if op == "OneHot"
  else attr("storage_order", 0) != 0 and used(1) if op == "MaxPool"
  else since("2") and (attr("select_last_index", 0) == 1 or attr("input_forget", 0) == 1 or attr("layout", 0) == 1
    or has("clip") or has("activation_alpha") or has("activation_beta") or given(4) or given(7))
effect: wrong
severity: warning
message: "{op} has a setting that the importer ignores"
why: >-
  The importer reads none of these: select_last_index, the axis of OneHot, and the clip, layout, coupled gates,
  activation parameters, lengths and peepholes of LSTM.
remedy: Export with the defaults.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (int64[4] x) => (y) <int64 d = {3}, float[2] v = {0,1}> { y = OneHot<axis=0>(x, d, v) }
  good: |
    (int64[4] x) => (y) <int64 d = {3}, float[2] v = {0,1}> { y = OneHot(x, d, v) }
