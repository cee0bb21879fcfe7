id: tensorrt/resize-outer-axes
title: Resize interpolates an outer axis
ops: [Resize, Upsample]
when: interpolates_outer_axis
effect: [load, run]
why: Linear may scale the last three axes, and cubic the last two.
remedy: Transpose the axes to the end first.
fix: resize-to-matmul
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {2,1,2,2}> { y = Resize<mode="linear">(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="linear">(x, , s) }
