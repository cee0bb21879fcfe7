id: barracuda/slice-wraps
title: Slice wraps its bounds around instead of clamping them
versions: ">=3"
ops: [Slice]
when: known(slice_shape + out_shape) and slice_shape != out_shape and not long_step
effect: [wrong, run]
message: Slice gives the shape {slice_shape}, where it should be {out_shape}
why: >-
  A bound below minus the length is taken modulo the length, so a full reversal is right only for some lengths. A
  slice that should be empty has one element.
remedy: Write bounds that lie within the axis, and reverse with Gather.
fix: slice-to-gather
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/TensorExtensions.cs (WrapIndex)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {-1}, int64[1] b = {-1000}, int64[1] k = {1}, int64[1] s = {-1}> {
      y = Slice(x, a, b, k, s)
    }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {-1}, int64[1] b = {0}, int64[1] k = {1}, int64[1] s = {-1}> {
      y = Slice(x, a, b, k, s)
    }
