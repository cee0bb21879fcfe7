id: opencv/slice-axes
title: Slice has scattered axes, or a negative one with a step
versions: <4.7
ops: [Slice]
when: >-
  given(3) and ((len(value(3)) > 1 and value(3) != range(value(3)[0], value(3)[0] + len(value(3)))) or (min(value(3))
  < 0 and (rank(0) == 1 or (given(4) and max(value(4)) > 1) or (since("4.6") and larger_batch and 0 in dynamic(0)))))
effect: wrong
why: The importer takes a run of axes that count from the front.
remedy: Slice one axis at a time, counting from the front.
fix: plain-slice
source: survey
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {0}, int64[1] b = {6}, int64[1] k = {-1}, int64[1] s = {2}> {
      y = Slice(x, a, b, k, s)
    }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {0}, int64[1] b = {6}, int64[1] k = {1}, int64[1] s = {2}> {
      y = Slice(x, a, b, k, s)
    }
