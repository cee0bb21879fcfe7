id: opencv/gru-form
title: GRU lacks an initial state, or resets in the way that OpenCV does not
ops: [GRU]
when: |
  not const(5) or attr("linear_before_reset") == 0 or graph_output or attr("direction") == "reverse" if before("5")
  else attr("linear_before_reset") == 0 and before("5.1") and const(3) or attr("direction") == "reverse" and before("5.1")
    or (n_out == 1 and before("5.1") and not graph_output)
    or (not given(5) and (shape(0)[1] > 1 or before("5.1") or not const(1))) or (computed(5) and before("5.1") and not foldable(5))
effect: load
why: >-
  4.x needs a constant initial state and computes PyTorch's variant, linear_before_reset=1. 5.x fails on a batch
  without an initial state.
remedy: Export from PyTorch with a fixed batch, or unroll the steps.
fix: [fold-constants, unroll-recurrent]
source: survey
examples:
  bad: |
    (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b> {
      g = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b)
      y = Relu(g)
    }
  good: |
    (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
      g = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b, , h)
      y = Relu(g)
    }
