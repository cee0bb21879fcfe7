id: opencv/vector-as-column
title: A vector is broadcast as a column
versions: <5
ops: [Add, Sub, Mul, Div, Pow, Max, Min, Sum, Mean, Mod, Equal, Greater, Less, GreaterOrEqual, LessOrEqual, Where]
effect: run
why: >-
  A 4.x Mat has at least two axes, so a computed vector of n becomes n by 1 and lines up with the wrong axis. Only an
  initializer that goes straight into the node is exempt.
remedy: Reshape the vector to the rank of the other operand.
fix: [fold-constants, align-ranks]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/nary_eltwise_layers.cpp#L302 (NaryEltwiseLayerImpl::findCommonShape)
cases:
  - title: A computed vector meets a tensor of higher rank
    when: |
      any(column(i) and not one_axis(i) for i in inputs) and not all_const and out_rank != 1
      and (since("4.7") or (op not in ["Mul", "Div"] and out_rank > 2))
    effect: [run, load, wrong]
    examples:
      bad: |
        (float[2,4,6] x) => (y) <float[6] c> {
          v = Identity(c)
          y = Add(x, v)
        }
      good: |
        (float[2,4,6] x) => (y) <float[6] c> { y = Add(x, c) }
  - title: A computed vector meets a stored one
    versions: ">=4.7"
    when: |
      any(column(i) for i in inputs) and not all_const and out_rank == 1
      and any(literal(i) and size(i) > 1 for i in inputs)
    effect: wrong
    examples:
      bad: |
        (float[6] x) => (y) <float[6] c> { y = Add(x, c) }
      good: |
        (float[6] x, float[6] c) => (y) { y = Add(x, c) }
  - title: Max, Min or Sum combines vectors or columns
    versions: ">=4.7,<4.8"
    ops: [Max, Min, Sum]
    when: n_in > 1 and (out_rank < 2 or out_shape[-1] == 1)
    examples:
      bad: |
        (float[6] x, float[6] c) => (y) { y = Max(x, c) }
      good: |
        (float[1,6] x, float[1,6] c) => (y) { y = Max(x, c) }
  - title: The result of a reduction or a Reshape meets a number, or a vector that is an input
    versions: ">=4.7"
    when: >-
      out_rank == 1 and any(held_as(i) == "vector" and size(i) > 1 and not one_axis(i) for i in inputs)
      and any(held_as(i) != "vector" or one_axis(i) for i in inputs) and not (in_fused_gelu and since("4.8"))
    effect: [wrong, run]
    examples:
      bad: |
        (float[6,2] x) => (y) <float c = {0.5}> {
          v = ReduceMax<axes=[1], keepdims=0>(x)
          y = Mul(v, c)
        }
      good: |
        (float[6,2] x) => (y) <float c = {0.5}> {
          v = ReduceMax<axes=[1], keepdims=1>(x)
          y = Mul(v, c)
        }
