id: barracuda/resize-linear-shrink
title: Linear Resize shrinks by average pooling
versions: ">=2"
ops: [Resize]
when: attr("mode") == "linear" and scales[2:] not in [[], [0.5, 0.5]] and all(s < 1 for s in scales[2:])
effect: wrong
why: That equals linear interpolation only for a scale of 0.5.
remedy: Give sizes instead of scales.
fix: resize-to-sizes
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,0.25,0.25}> { y = Resize<mode="linear">(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,0.5,0.5}> { y = Resize<mode="linear">(x, , s) }
