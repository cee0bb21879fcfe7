id: barracuda/squeeze-without-attribute
title: Squeeze or Unsqueeze has no axes attribute
versions: ">=1"
ops: [Squeeze, Unsqueeze]
when: not has("axes") and (before("3") or not const(1))
even_if_folded: true
effect: load
why: Before 3.0 every opset 13 form fails. 3.0 also takes the axes as a constant input, but not left out or computed.
remedy: Write the axes as a constant, or export at opset 12.
fix: [fold-constants, to-reshape]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  opset: 11
  bad: |
    (float[1,6] x) => (y) { y = Squeeze(x) }
  good: |
    (float[1,6] x) => (y) { y = Squeeze<axes=[0]>(x) }
