id: ncnn/recurrent-form
title: A recurrent layer is not as PyTorch exports it
ops: [LSTM, GRU, RNN]
when: >-
  attr("direction") == "reverse" or attr("linear_before_reset", 1) == 0 or consumers not in [["Squeeze"], ["Transpose"]]
  or (used(1) or used(2)) and (not given(5) or op == "LSTM" and used(1) != used(2) or const(5) and shape(0)[1] > 1)
effect: [load, wrong]
why: >-
  pnnx knows the layer only together with the Squeeze or Transpose that PyTorch puts after it, and only in PyTorch's
  directions and order of gates. It gives the last state only in whole, and where there is a first one,
  which for a batch cannot be a constant.
remedy: Unroll the layer.
fix: unroll-recurrent
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/nn_GRU.cpp
examples:
  bad: |
    (float[5,1,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, int64[1] a = {1}> { t = GRU<hidden_size=3,
      linear_before_reset=0>(x, w, r, b)  y = Squeeze(t, a) }
  good: |
    (float[5,1,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, int64[1] a = {1}> { t = GRU<hidden_size=3,
      linear_before_reset=1>(x, w, r, b)  y = Squeeze(t, a) }
