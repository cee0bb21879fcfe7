id: opencv/lstm-state
title: LSTM has no constant initial state
versions: <4.8
ops: [LSTM]
when: computed(5) or computed(6) or (before("4.6") and not given(5))
effect: load
why: The importer stores the states with the weights.
remedy: Export with constant states, or unroll the steps.
fix: [fold-constants, unroll-recurrent]
source: https://github.com/opencv/opencv/issues/21118
examples:
  bad: |
    (float[5,1,4] x, float[1,1,3] h) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b> {
      g = LSTM<hidden_size=3>(x, w, r, b, , h, h)
      y = Relu(g)
    }
  good: |
    (float[5,1,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b, float[1,1,3] h> {
      g = LSTM<hidden_size=3>(x, w, r, b, , h, h)
      y = Relu(g)
    }
