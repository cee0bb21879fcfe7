id: sentis/gridsample-cubic
title: GridSample interpolates linearly in place of cubically
ops: [GridSample]
when: |
  "cubic" in attr("mode")
effect: wrong
severity: warning
why: >-
  The mode is imported, but the kernel has no cubic path and gives no warning. This follows from the code and has not
  been observed.
remedy: Use linear sampling.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Backends/CPU/BurstCPU.Jobs.Other.cs (GridSample2DJob)
examples:
  opset: 16
  bad: |
    (float[1,2,5,5] x, float[1,3,3,2] g) => (y) { y = GridSample<mode="bicubic">(x, g) }
  good: |
    (float[1,2,5,5] x, float[1,3,3,2] g) => (y) { y = GridSample<mode="bilinear">(x, g) }
