id: tensorrt-rtx/size-changes-in-loop
title: A size inside a loop is computed at run time
unverified: <1.7
ops: [Slice, Reshape, Expand, Tile, Pad, Split, TopK, Range, ConstantOfShape]
when: in_loop and (used(0) or used(1))
effect: run
why: >-
  A size that follows from the counter, or from a carried value, counts as data-dependent, and the builder allows those
  only outside loops. That holds even where the size is the same in every turn, as for `x[i:i + 1]`.
remedy: Pick elements with Gather, as `x[i]` does, or unroll the loop.
fix: unroll-enclosing-loop
source: survey
cases:
  - title: It follows from the counter or from a carried value
    when: any(differs_each_turn(i) for i in size_inputs)
    message: The size of {op}'s result depends on the turn of the loop
    examples:
      bad: |
        (float[8] x) => (float[8] y) <int64 n = {3}, bool go = {1}, int64[1] z = {0}, int64[1] o = {1}> {
          y = Loop(n, go, x) <body = b (int64 i, bool c, float[8] h) => (bool d, float[8] w) {
          d = Identity(c)  start = Unsqueeze(i, z)  end = Add(start, o)  s = Slice(x, start, end, z)  w = Add(h, s)
          }>
        }
      good: |
        (float[8] x) => (float[8] y) <int64 n = {3}, bool go = {1}> {
          y = Loop(n, go, x) <body = b (int64 i, bool c, float[8] h) => (bool d, float[8] w) {
          d = Identity(c)  s = Gather(x, i)  w = Add(h, s)
          }>
        }
  - title: A carried value of a fixed shape is sliced or tiled to a dynamic size
    ops: [Slice, Tile]
    when: differs_each_turn(0) and dynamic(0) == [] and any(given(i) and sized(i) for i in size_inputs)
    effect: crash
    severity: warning
    message: The builder may crash on {op} to a dynamic size inside a loop
    examples:
      bad: |
        (float[8] x, float[N] q) => (float[8] y) <int64 n = {3}, bool go = {1}> {
          f = Shape(q)
          y = Loop(n, go, x) <body = b (int64 i, bool c, float[8] h) => (bool d, float[8] w) {
          d = Identity(c)  s = Tile(h, f)  r = ReduceSum(s)  w = Add(h, r)
          }>
        }
      good: |
        (float[8] x, float[N] q) => (float[8] y) <int64 n = {3}, bool go = {1}> {
          y = Loop(n, go, x) <body = b (int64 i, bool c, float[8] h) => (bool d, float[8] w) {
          d = Identity(c)  m = ReduceMax(h)  s = Mul(m, q)  r = ReduceSum(s)  w = Add(h, r)
          }>
        }
