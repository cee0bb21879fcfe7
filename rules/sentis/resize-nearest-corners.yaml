id: sentis/resize-nearest-corners
title: Nearest Resize ignores align_corners on the CPU
ops: [Resize]
when: |
  attr("mode") == "nearest" and coordinates == "align_corners" and "round" in attr("nearest_mode")
  and rank(0) == 4 and whole_zoom and max(zoom) >= 3
effect: wrong
severity: warning
message: On the CPU back end, Resize repeats each pixel and ignores align_corners
why: >-
  A fast path for whole scales is taken, which agrees with align_corners only up to a scale of 2. This follows from
  the code and has not been observed.
remedy: Gather the rows and the columns.
fix: resize-to-matmul
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Backends/CPU/ReferenceCPU.cs (Resize)
examples:
  bad: |
    (float[1,1,4,4] x) => (y) <float[4] s = {1,1,3,3}> {
      y = Resize<coordinate_transformation_mode="align_corners">(x, , s)
    }
  good: |
    (float[1,1,4,4] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<coordinate_transformation_mode="align_corners">(x, , s)
    }
