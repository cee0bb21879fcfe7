id: sentis/resize-size-short
title: Resize by sizes comes out one short
ops: [Resize]
when: given(3) and known(out_shape) and size_by_scale != out_shape
effect: [wrong, run]
severity: warning
message: Resize gives the shape {size_by_scale}, where it should be {out_shape}
why: >-
  The sizes are turned into float32 scales, and the result is rounded down. Whole multiples are safe. This follows
  from the code and has not been observed.
remedy: Resample with two matrix products, or choose another size.
fix: resize-to-matmul
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Layers/Layer.Transformation.cs (Resize.Execute)
examples:
  bad: |
    (float[1,1,7,7] x) => (y) <int64[4] s = {1,1,31,31}> { y = Resize<mode="linear">(x, , , s) }
  good: |
    (float[1,1,7,7] x) => (y) <int64[4] s = {1,1,28,28}> { y = Resize<mode="linear">(x, , , s) }
