id: barracuda/reduce-without-axes
title: A reduction has no axes attribute
versions: ">=1"
ops: [ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum]
when: not has("axes") and (before("2") or (n_in == 1 and rank(0) > 1) or (before("3") and given(1) and axes != [0]))
effect: {"<2": load, ">=2": wrong}
why: >-
  1.0 refuses the node. Later versions reduce the first axis alone, and 2.0 does so even when an input gives the axes.
remedy: Write the axes out, at opset 12 or lower.
fix: [explicit-attributes, convert-opset]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = ReduceMax(x) }
  good: |
    (float[2,4,6] x) => (y) { y = ReduceMax<axes=[1]>(x) }
