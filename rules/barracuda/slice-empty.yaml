id: barracuda/slice-empty
title: Slice from 0 to 0 takes the whole axis
versions: ">=3"
ops: [Slice]
effect: wrong
why: An end of 0 is read as no end.
remedy: Remove the empty slice.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/TensorExtensions.cs
cases:
  - title: The bounds are inputs
    when: n_in > 1 and known(value(1) + value(2)) and any(value(1)[k] == 0 and value(2)[k] == 0 for k in range(size(1)))
    examples:
      bad: |
        (float[4,6] x) => (y) <int64[1] a = {0}, int64[1] b = {0}, int64[1] k = {1}> { y = Slice(x, a, b, k) }
      good: |
        (float[4,6] x) => (y) <int64[1] a = {0}, int64[1] b = {2}, int64[1] k = {1}> { y = Slice(x, a, b, k) }
  - title: The bounds are attributes
    when: any(attr("starts")[k] == 0 and attr("ends")[k] == 0 for k in range(len(attr("starts", []))))
    examples:
      opset: 9
      bad: |
        (float[4,6] x) => (y) { y = Slice<starts=[0], ends=[0], axes=[1]>(x) }
      good: |
        (float[4,6] x) => (y) { y = Slice<starts=[0], ends=[2], axes=[1]>(x) }
