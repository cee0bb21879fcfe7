id: barracuda/attribute-ignored
title: An attribute that rarely matters is ignored
versions: ">=1"
ops: [ArgMax, ArgMin, OneHot, LSTM]
effect: wrong
severity: warning
message: "{op} has a setting that the importer ignores"
why: >-
  The importer reads none of these: select_last_index, the axis of OneHot, and the clip, layout, coupled gates,
  activation parameters, lengths and peepholes of LSTM.
remedy: Export with the defaults.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
cases:
  - title: The axis of OneHot
    ops: [OneHot]
    when: attr("axis") not in [-1, rank(0)]
    severity: error
    examples:
      bad: |
        (int64[4] x) => (y) <int64 d = {3}, float[2] v = {0,1}> { y = OneHot<axis=0>(x, d, v) }
      good: |
        (int64[4] x) => (y) <int64 d = {3}, float[2] v = {0,1}> { y = OneHot(x, d, v) }
  - title: Which of equal elements ArgMax picks
    versions: ">=2"
    ops: [ArgMax, ArgMin]
    when: attr("select_last_index", 0) == 1
    examples:
      bad: |
        (float[4,6] x) => (y) {
          r = Round(x)
          y = ArgMax<select_last_index=1>(r)
        }
      good: |
        (float[4,6] x) => (y) {
          r = Round(x)
          y = ArgMax<select_last_index=0>(r)
        }
  - title: The coupled gates, the layout or the peepholes of LSTM
    versions: ">=2"
    ops: [LSTM]
    when: attr("input_forget", 0) == 1 or attr("layout", 0) == 1 or given(7)
    severity: error
    examples:
      bad: |
        (float[5,1,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b> {
          y = LSTM<hidden_size=3, input_forget=1>(x, w, r, b)
        }
      good: |
        (float[5,1,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b> {
          y = LSTM<hidden_size=3, input_forget=0>(x, w, r, b)
        }
  - title: The other options of LSTM
    versions: ">=2"
    ops: [LSTM]
    when: given(4) or has("clip") or has("activation_alpha") or has("activation_beta")
    examples:
      bad: |
        (float[5,1,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b> {
          y = LSTM<hidden_size=3, clip=1.0>(x, w, r, b)
        }
      good: |
        (float[5,1,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b> {
          y = LSTM<hidden_size=3>(x, w, r, b)
        }
