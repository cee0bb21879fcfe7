id: barracuda/transpose-computed
title: Transpose is not a change between channels first and last
versions: ">=1,<2"
ops: [Transpose]
when: attr("perm", []) not in [[0, 3, 1, 2], [0, 2, 3, 1], [0, 2, 1], [1, 0, 2]]
effect: load
why: Four permutations are accepted, as Identity. Any other works on constants only.
remedy: Move to 2.0 or later.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/1.0.4/Barracuda/Editor/ONNXModelImporter.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = Transpose<perm=[2,1,0]>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = Transpose<perm=[0,2,1]>(x) }
