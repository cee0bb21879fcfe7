id: barracuda/shape-input-computed
title: The target of Reshape or Expand is only known at run time
versions: ">=1,<2"
ops: [Reshape, Expand]
when: given(1) and not foldable(1)
effect: load
why: The importer needs the target as it reads the node.
remedy: Export the value as an initializer.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/1.0.4/Barracuda/Editor/ONNXModelImporter.cs
examples:
  bad: |
    (float[4,6] x, int64[2] s) => (float[A,B] y) { y = Reshape(x, s) }
  good: |
    (float[4,6] x) => (float[A,B] y) <int64[2] s = {6,4}> { y = Reshape(x, s) }
