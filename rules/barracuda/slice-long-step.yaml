id: barracuda/slice-long-step
title: Slice has a step above 2
versions: ">=3"
ops: [Slice]
when: long_step and slice_shape != out_shape
effect: wrong
why: The length is rounded to nearest instead of up, so the last element goes missing.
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
