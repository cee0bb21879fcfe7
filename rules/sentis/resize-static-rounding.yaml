id: sentis/resize-static-rounding
title: The importer rounds the size of a Resize up, where the layer rounds it down
ops: [Resize, Upsample]
when: |
  n_in in [2, 3] and foldable(n_in - 1) and size(n_in - 1) == rank(0) and consumers
  and any(k not in dynamic(0) and rounded_size(k) != out_shape[k] for k in range(rank(0)))
effect: [load, wrong]
severity: warning
why: >-
  The import fails if the sizes of a later node then clash, and a Shape is folded to the wrong size. Otherwise it does
  no harm. This follows from the code and has not been observed.
remedy: Give sizes instead of scales.
fix: [resize-to-sizes, resize-to-matmul]
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/ShapeInference/DynamicTensorDim.cs (Resize)
examples:
  bad: |
    (float[1,2,7,7] x, float[1,2,3,3] z) => (y) <float[4] s = {1,1,0.5,0.5}> {
      r = Resize(x, , s)
      y = Add(r, z)
    }
  good: |
    (float[1,2,6,6] x, float[1,2,3,3] z) => (y) <float[4] s = {1,1,0.5,0.5}> {
      r = Resize(x, , s)
      y = Add(r, z)
    }
