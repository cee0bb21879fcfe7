id: barracuda/resize-fractional-scale
title: Resize rounds its scales
versions: ">=2"
ops: [Resize, Upsample]
when: any(s != int(s) for s in scales) and not (attr("mode") == "linear" and all(s < 1 for s in scales[2:]))
effect: wrong
why: The importer warns and rounds, so 0.5 becomes 0. The sizes input has no such limit.
remedy: Give sizes instead of scales.
fix: resize-to-sizes
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,1.5,1.5}> { y = Resize<mode="linear">(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="linear">(x, , s) }
