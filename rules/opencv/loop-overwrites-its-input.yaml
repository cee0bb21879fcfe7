id: opencv/loop-overwrites-its-input
title: A Loop overwrites a first state that its body also reads from outside
versions: ">=5"
when: |
  parent == "Loop" and not (known(parent.value(0)) and parent.value(0) in [[0], [1]]) and any(
    any(same(i, parent, k) for k in range(2, parent.n_in)) and producer(i) and not foldable(i) for i in inputs)
effect: wrong
message: After the first turn, this {op} reads the Loop's state in place of the tensor that it started from
why: The state lives in the buffer of the tensor that it starts from, though the body still reads that tensor.
remedy: Unroll the Loop.
fix: unroll-enclosing-loop
source: survey
examples:
  bad: |
    (float[4,6] x) => (float[4,6] y) <int64 n = {3}, bool yes = {1}> {
      first = Neg(x)
      last = Loop<body = turn (int64 i, bool on, float[4,6] h) => (bool again, float[4,6] next) {
        again = Identity(on)
        next = Add(h, first)
      }>(n, yes, first)
      y = Neg(last)
    }
  good: |
    (float[4,6] x) => (float[4,6] y) <int64 n = {3}, bool yes = {1}> {
      first = Abs(x)
      last = Loop<body = turn (int64 i, bool on, float[4,6] h) => (bool again, float[4,6] next) {
        again = Identity(on)
        next = Add(h, x)
      }>(n, yes, first)
      y = Neg(last)
    }
