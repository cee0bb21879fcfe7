id: opencv/concat-of-input
title: Concat writes over the input of the model
versions: <5
ops: [Concat]
when: >-
  len(model_inputs) == 1 and prod(out_shape[:axis]) == 1 and any(graph_input(i) for i in inputs)
  and (any(const(i) for i in inputs) and rank(0) > 1 or (n_in == 1 and len(readers_of(input_name(0))) == 1))
effect: wrong
intermittent: true
why: Concat makes its producers write straight into its result, and setInput does not.
remedy: Put a node between the input and the Concat.
fix: [drop-single-operand, separate-by-reshape]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/net_impl_fuse.cpp#L670 (Net::Impl::fuseLayers)
examples:
  bad: |
    (float[1,4,6] x) => (y) <float[1,1,6] c> { y = Concat<axis=1>(c, x) }
  good: |
    (float[1,4,6] x) => (y) <float[1,1,6] c> {
      r = Relu(x)
      y = Concat<axis=1>(c, r)
    }
