id: tensorrt-rtx/resize-opset-18
title: Resize uses antialiasing or an aspect ratio policy
ops: [Resize]
when: resize_extras
effect: load
why: The parser refuses antialias and keep_aspect_ratio_policy.
remedy: Export without antialiasing, and with a scale for every axis.
fix: resize-to-matmul
source: survey
examples:
  opset: 18
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,0.5,0.5}> { y = Resize<mode="linear", antialias=1>(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,0.5,0.5}> { y = Resize<mode="linear">(x, , s) }
