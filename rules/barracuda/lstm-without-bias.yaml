id: barracuda/lstm-without-bias
title: LSTM has no bias
versions: ">=3"
ops: [LSTM]
when: not given(3) and const(1) and const(2)
effect: load
why: The importer makes a bias of zeros, but the layer refuses it beside constant weights.
remedy: Export a bias of zeros.
fix: zero-bias
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/ModelBuilder.cs (LSTM)
examples:
  bad: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3>(x, w, r) }
  good: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r, float[1,24] b> { y = LSTM<hidden_size=3>(x, w, r, b) }
