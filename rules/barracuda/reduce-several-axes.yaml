id: barracuda/reduce-several-axes
title: A reduction drops several axes
versions: ">=2"
ops: [ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum]
when: attr("keepdims") == 0 and len(axes) > 1 and not (len(axes) == 2 and 0 <= axes[0] < axes[1])
effect: [wrong, run, load]
why: >-
  Axes go one at a time, and each later one shifts by exactly one. That holds only for two ascending axes that are not
  negative.
remedy: Keep the axes and reshape afterwards.
fix: keep-dims
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = ReduceMean<axes=[-1,-2], keepdims=0>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = ReduceMean<axes=[2,3], keepdims=0>(x) }
