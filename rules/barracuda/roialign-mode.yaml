id: barracuda/roialign-mode
title: RoiAlign ignores its modes
versions: ">=3"
ops: [RoiAlign]
when: attr("mode") == "max" or attr("coordinate_transformation_mode", "") == "half_pixel"
effect: wrong
why: It always averages, with the coordinates of opset 10.
remedy: Export with aligned=False and average pooling.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[1,4] r = {1,1,5,5}, int64[1] b = {0}> { y = RoiAlign<mode="max">(x, r, b) }
  good: |
    (float[1,4,7,8] x) => (y) <float[1,4] r = {1,1,5,5}, int64[1] b = {0}> { y = RoiAlign(x, r, b) }
