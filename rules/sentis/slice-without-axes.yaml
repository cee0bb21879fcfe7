id: sentis/slice-without-axes
title: Slice has no axes, and bounds for only some of them
ops: [Slice]
when: not given(3) and size(1) < rank(0) if n_in > 1 else not has("axes") and len(attr("starts")) < rank(0)
effect: load
severity: warning
why: >-
  Without axes, shape inference expects a bound for every axis of the input. This follows from the code and has not
  been observed.
remedy: Write the axes out.
fix: slice-to-gather
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Layers/Layer.Transformation.cs (Slice.InferPartial)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}> { y = Slice(x, a, b) }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}> { y = Slice(x, a, b, a) }
