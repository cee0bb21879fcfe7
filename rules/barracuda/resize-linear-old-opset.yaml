id: barracuda/resize-linear-old-opset
title: Linear resampling before opset 11 uses other coordinates
versions: ">=1"
ops: [Resize, Upsample]
when: opset < 11 and attr("mode") in ["linear", "bilinear"]
effect: wrong
why: Barracuda uses half-pixel coordinates, as PyTorch does, and ONNX Runtime asymmetric ones.
remedy: Compare with the original framework, or export at opset 11.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
examples:
  opset: 9
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Upsample<mode="linear">(x, s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Upsample<mode="nearest">(x, s) }
