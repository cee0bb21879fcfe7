id: tensorrt-rtx/slice-blank-axes
title: Slice has a blank axes input
ops: [Slice]
when: blank(3)
effect: load
why: The parser counts the blank as a list of no axes.
remedy: Name the axes.
fix: plain-slice
source: survey
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] s = {1}> { y = Slice(x, a, b, , s) }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] s = {1}> { y = Slice(x, a, b, s, s) }
