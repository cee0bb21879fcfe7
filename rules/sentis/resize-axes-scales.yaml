id: sentis/resize-axes-scales
title: Resize applies its scales to the leading axes
ops: [Resize]
when: has("axes") and not given(3) and positive_axes != range(rank(0))
effect: [wrong, run]
severity: warning
why: The axes are read only together with sizes. This follows from the code and has not been observed.
remedy: Give a scale for every axis.
fix: [resize-to-sizes, resize-to-matmul]
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Layers/Layer.Transformation.cs (Resize.Execute)
examples:
  opset: 18
  bad: |
    (float[1,2,4,4] x) => (y) <float[2] s = {2,2}> { y = Resize<axes=[2,3]>(x, , s) }
  good: |
    (float[1,2,4,4] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize(x, , s) }
