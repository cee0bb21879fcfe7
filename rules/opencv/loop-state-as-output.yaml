id: opencv/loop-state-as-output
title: A value that a Loop carries is an output of the model
versions: ">=5"
ops: [Loop]
when: not parent and any(graph_output(k) and k + 1 not in body_reuses("body") for k in range(n_in - 2))
effect: {"<5.1": load, ">=5.1": run}
says: fromBuf
why: The body is given the buffer of the Loop's result, and an output of the model has none. jax.lax.scan exports so.
remedy: Put an Identity after the Loop.
fix: unroll-loop
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/graph_buffer_allocator.cpp#L397
examples:
  bad: |
    (float[4,6] x) => (float[4,6] y) <int64 n = {3}, bool yes = {1}> {
      y = Loop<body = turn (int64 i, bool on, float[4,6] h) => (bool again, float[4,6] next) {
        again = Identity(on)
        next = Tanh(h)
      }>(n, yes, x)
    }
  good: |
    (float[4,6] x) => (float[4,6] y) <int64 n = {3}, bool yes = {1}> {
      last = Loop<body = turn (int64 i, bool on, float[4,6] h) => (bool again, float[4,6] next) {
        again = Identity(on)
        next = Tanh(h)
      }>(n, yes, x)
      y = Identity(last)
    }
