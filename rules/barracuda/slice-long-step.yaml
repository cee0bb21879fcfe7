id: barracuda/slice-long-step
title: Slice has a step above 2
versions: ">=3"
ops: [Slice]
when: given(4) and known(value(4)) and any(abs(s) > 2 for s in value(4))
effect: wrong
severity: warning
why: >-
  The length is rounded to nearest instead of up, so the last element can go missing. This follows from the code and
  has not been observed.
remedy: Use Gather.
fix: slice-to-gather
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/TensorExtensions.cs
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {0}, int64[1] b = {4}, int64[1] k = {1}, int64[1] s = {3}> {
      y = Slice(x, a, b, k, s)
    }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {0}, int64[1] b = {4}, int64[1] k = {1}, int64[1] s = {2}> {
      y = Slice(x, a, b, k, s)
    }
