id: tensorrt-rtx/loop-shape-changes
title: A value changes shape from one turn of a Loop to the next
ops: [Loop]
when: known(body_shapes("body")) and any(body_shapes("body")[i - 1] != shape(i) for i in inputs if i > 1)
effect: run
why: A carried value keeps one shape, so a loop cannot grow a tensor by concatenation.
remedy: Write into a tensor of the final size, or unroll the loop.
fix: unroll-loop
source: survey
examples:
  bad: |
    (float[6] x) => (float[A] y) <int64 n = {2}, bool go = {1}> {
      y = Loop(n, go, x) <body = b (int64 i, bool c, float[K] v) => (bool d, float[J] w) {
      d = Identity(c)
      w = Concat<axis=0>(v, v)
      }>
    }
  good: |
    (float[6] x) => (float[A] y) <int64 n = {2}, bool go = {1}> {
      y = Loop(n, go, x) <body = b (int64 i, bool c, float[K] v) => (bool d, float[J] w) {
      d = Identity(c)
      w = Neg(v)
      }>
    }
