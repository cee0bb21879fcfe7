id: opencv/concat-of-input
title: Concat writes over the input of the model
versions: <5
ops: [Concat]
when: |
  len(model_inputs) == 1 and len([i for i in inputs if graph_input(i)]) == 1
  and all(reader == this or reader == "Shape" for reader in readers_of(model_inputs[0]))
  and prod(out_shape[:axis]) == 1 and (n_in == 1 or (any(const(i) for i in inputs) and rank(0) > 1))
effect: wrong
why: >-
  Concat makes its producers write straight into its result, unless they have other readers. setInput does not, except
  when it has to convert the array to float32.
remedy: Put a node between the input and the Concat.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/net_impl_fuse.cpp#L670 (Net::Impl::fuseLayers)
cases:
  - title: Concat writes over the input of the model
    when: dtype(0) in ["float32", "bool", "uint32", "uint64"]
    intermittent: true
    fix: [drop-single-operand, separate-by-reshape]
    examples:
      bad: |
        (float[1,4,6] x) => (y) <float[1,1,6] c> { y = Concat<axis=1>(c, x) }
      good: |
        (float[1,4,6] x) => (y) <float[1,1,6] c> {
          r = Relu(x)
          y = Concat<axis=1>(c, r)
        }
  - title: Concat overwrites an input of another type that is fed as float32
    effect: usage
    remedy: Feed the input as {dtype(0)} and not as float32, or put a node between the input and the Concat.
    examples:
      bad: |
        (float16[1,4,6] x) => (y) { c = Concat<axis=1>(x) y = Atan(c) }
      good: |
        (float16[1,4,6] x) => (y) { r = Relu(x) c = Concat<axis=1>(r) y = Atan(c) }
