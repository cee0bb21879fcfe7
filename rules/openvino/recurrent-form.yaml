id: openvino/recurrent-form
title: A recurrent layer has a setting that is ignored or refused
effect: [wrong, load]
why: The importer does not read the layout, and the CPU plugin has no peepholes, coupled gates or rare activations.
remedy: Put the time axis first, and write the other forms out step by step.
fix: unroll-recurrent
source: https://github.com/openvinotoolkit/openvino/blob/04e9cf5129a9/src/frontends/onnx/frontend/src/op/lstm.cpp (LSTMAttributes)
cases:
  - title: The batch comes first
    versions: "<2026.5"
    ops: [LSTM, GRU, RNN]
    when: attr("layout", 0) == 1
    message: "{op} ignores its layout"
    examples:
      opset: 14
      bad: |
        (float[2,5,4] x) => (y) <float[1,12,4] w, float[1,12,3] r> { y = LSTM<hidden_size=3, layout=1>(x, w, r) }
      good: |
        (float[2,5,4] x) => (y) <float[1,12,4] w, float[1,12,3] r> { y = LSTM<hidden_size=3>(x, w, r) }
  - title: Peepholes
    ops: [LSTM]
    when: given(7)
    message: LSTM has peepholes
    examples:
      opset: 14
      bad: |
        (float[2,5,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,9] p> { y = LSTM<hidden_size=3>(x, w, r, , ,
          , , p) }
      good: |
        (float[2,5,4] x) => (y) <float[1,12,4] w, float[1,12,3] r> { y = LSTM<hidden_size=3>(x, w, r) }
  - title: Coupled input and forget gates
    ops: [LSTM]
    when: attr("input_forget", 0) == 1
    message: LSTM ignores input_forget
    examples:
      opset: 14
      bad: |
        (float[5,2,4] x) => (y) <float[1,12,4] w, float[1,12,3] r> { y = LSTM<hidden_size=3, input_forget=1>(x, w, r) }
      good: |
        (float[5,2,4] x) => (y) <float[1,12,4] w, float[1,12,3] r> { y = LSTM<hidden_size=3>(x, w, r) }
  - title: Another activation than Relu, Sigmoid or Tanh
    ops: [LSTM, GRU, RNN]
    when: has("activations") and any(lower(each) not in ["relu", "sigmoid", "tanh"] for each in attr("activations"))
    effect: load
    message: "{op} has the activations {attr('activations')}"
    source: https://github.com/openvinotoolkit/openvino/blob/07116a525648/src/common/transformations/src/transformations/utils/utils.cpp (activation)
    examples:
      opset: 14
      bad: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r> {
          y = GRU<hidden_size=3, activations=["HardSigmoid", "Tanh"]>(x, w, r) }
      good: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r> {
          y = GRU<hidden_size=3, activations=["Sigmoid", "Tanh"]>(x, w, r) }
