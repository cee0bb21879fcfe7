id: opencv/slice-backwards
title: Slice steps backwards, or selects nothing
versions: <5
ops: [Slice]
effect: run
why: The importer works out a negative length from negative bounds, and has no empty tensors.
remedy: Reverse with Gather.
fix: [slice-to-gather, plain-slice]
source: https://github.com/opencv/opencv/issues/22794
cases:
  - title: Nothing is selected
    when: prod(out_shape) == 0
    effect: load
    examples:
      bad: |
        (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {1}> { y = Slice(x, a, b, a) }
      good: |
        (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {2}> { y = Slice(x, a, b, a) }
  - title: A step is negative
    when: given(4) and min(value(4)) < 0 and (before("4.7") or min(value(1) + value(2)) < 0)
    effect: {"<4.7": load, ">=4.7": run}
    examples:
      bad: |
        (float[4,6] x) => (y)
        <int64[1] a = {-1}, int64[1] b = {-100}, int64[1] k = {1}, int64[1] s = {-1}> {
          y = Slice(x, a, b, k, s)
        }
      good: |
        (float[4,6] x) => (y) <int64[1] a = {0}, int64[1] b = {6}, int64[1] k = {1}, int64[1] s = {1}> {
          y = Slice(x, a, b, k, s)
        }
