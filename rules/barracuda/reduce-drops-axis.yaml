id: barracuda/reduce-drops-axis
title: A reduction ignores keepdims=0
versions: ">=1,<2"
ops: [ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum]
when: attr("keepdims") == 0
effect: wrong
severity: warning
why: The importer warns and keeps the axis, which matters if a later node counts axes.
remedy: Keep the axis and reshape afterwards.
fix: keep-dims
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/1.0.4/Barracuda/Editor/ONNXModelImporter.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = ReduceMax<axes=[1], keepdims=0>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = ReduceMax<axes=[1]>(x) }
