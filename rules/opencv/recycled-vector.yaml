id: opencv/recycled-vector
title: A vector or a scalar gets a used buffer, and with it another rank
versions: ">=4.12,<5"
effect: run
why: >-
  A new Mat has at least two axes, but a buffer that an earlier layer has finished with is given exactly the axes of the
  shape. Layers that compare the two, or that allocate their result again when it differs, then fail. Whether a buffer
  is free depends on the layers before, so the node alone is right.
remedy: Keep a second axis of length 1, as with keepdims=1.
source: https://github.com/opencv/opencv/blob/4.12.0/modules/dnn/src/legacy_backend.hpp (BlobManager::reuseOrCreate)
cases:
  - title: ArgMax or ArgMin leaves its result unwritten, as at the end of a classifier
    ops: [ArgMax, ArgMin]
    when: attr("keepdims") == 0 and out_rank < 2 and (out_rank == 1 or held_as(0) != "vector") and out_recycled
    effect: wrong
    message: "{op} returns what an earlier layer left in its buffer"
    fix: keep-dims
    examples:
      bad: |
        (float[4,6] x) => (y) <float[6,8] v, float[8,5] w> {
          hidden = MatMul(x, v)
          scores = MatMul(hidden, w)
          y = ArgMax<axis=1, keepdims=0>(scores)
        }
      good: |
        (float[4,6] x) => (y) <float[6,8] v, float[8,5] w> {
          hidden = MatMul(x, v)
          scores = MatMul(hidden, w)
          y = ArgMax<axis=1, keepdims=1>(scores)
        }
  - title: An activation or a Softmax has such a buffer on one side only
    when: |
      (unary and op != "Dropout"
        or op in ["Clip", "Elu", "LeakyRelu", "LogSoftmax", "Neg", "Relu", "Shrink", "Softmax", "Tanh", "ThresholdedRelu"])
      and rank(0) < 2 and not in_fused_gelu and held_as(0) == "vector" and recycled(0) != out_recycled
    says: src.size == dst.size
    message: "{op} fails, since its input and its result are held with different ranks"
    fix: [activation-as-row, softmax-in-2d]
    examples:
      bad: |
        (float[4,6] x) => (y) {
          s = Sigmoid(x)
          a = Add(s, x)
          m = ReduceMax<axes=[1], keepdims=0>(a)
          y = Sigmoid(m)
        }
      good: |
        (float[4,6] x) => (y) {
          s = Sigmoid(x)
          a = Add(s, x)
          m = ReduceMax<axes=[1], keepdims=1>(a)
          y = Sigmoid(m)
        }
  - title: So has a GELU that the importer fuses
    ops: [Erf]
    when: |
      rank(0) < 2 and in_fused_gelu and producer(0).held_as(0) == "vector"
      and producer(0).recycled(0) != consumers[0].consumers[0].consumers[0].out_recycled
    says: src.size == dst.size
    message: This GELU fails, since its input and its result are held with different ranks
    examples:
      bad: |
        (float[4,6] x) => (y) <float root = {1.4142135}, float one = {1}, float half = {0.5}> {
          s = Sigmoid(x)
          a = Add(s, x)
          m = ReduceMax<axes=[1], keepdims=0>(a)
          d = Div(m, root) e = Erf(d) p = Add(e, one) g = Mul(m, p) y = Mul(g, half)
        }
      good: |
        (float[4,6] x) => (y) <float root = {1.4142135}, float one = {1}, float half = {0.5}> {
          s = Sigmoid(x)
          a = Add(s, x)
          m = ReduceMax<axes=[1], keepdims=1>(a)
          d = Div(m, root) e = Erf(d) p = Add(e, one) g = Mul(m, p) y = Mul(g, half)
        }
  - title: Arithmetic on vectors has such a buffer for some of them
    when: |
      broadcasts and out_rank == 1 and out_shape[0] > 1 and not in_fused_gelu
      and all(held_as(i) == "vector" for i in inputs) and any(recycled(i) != out_recycled for i in inputs if size(i) > 1)
    effect: [wrong, run]
    message: "{op} steps wrongly through vectors that are held with different ranks"
    fix: align-ranks
    examples:
      bad: |
        (float[4,6] x) => (y) {
          s = Sigmoid(x)
          m = ReduceMax<axes=[1], keepdims=0>(s)
          y = Add(m, m)
        }
      good: |
        (float[4,6] x) => (y) {
          m = ReduceMax<axes=[1], keepdims=0>(x)
          y = Add(m, m)
        }
  - title: A reduction names the only axis of such a buffer
    when: op[:6] == "Reduce" and rank(0) == 1 and known(axes) and axes != [] and size(0) > 1 and one_axis(0)
    effect: crash
    fix: reduce-without-axes
    source: https://github.com/opencv/opencv/blob/4.14.0/modules/dnn/src/layers/reduce_layer.cpp#L375
    examples:
      bad: |
        (float[4,6] x) => (y) {
          s = Sigmoid(x)
          a = Add(s, x)
          m = ReduceMax<axes=[1], keepdims=0>(a)
          y = ReduceMean<axes=[0], keepdims=0>(m)
        }
      good: |
        (float[4,6] x) => (y) {
          s = Sigmoid(x)
          m = ReduceMax<axes=[1], keepdims=0>(s)
          y = ReduceMean<axes=[0], keepdims=0>(m)
        }
