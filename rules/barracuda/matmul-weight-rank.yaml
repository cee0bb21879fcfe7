id: barracuda/matmul-weight-rank
title: The weight of MatMul is not a matrix
versions: ">=1,<2"
ops: [MatMul]
when: const(1) and rank(1) not in [2, 3]
effect: load
why: MatMul becomes a dense layer, whose weights have a fixed layout.
remedy: Reshape the weight to a matrix.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/1.0.4/Barracuda/Editor/ONNXModelImporter.cs
examples:
  bad: |
    (float[4,6] x) => (y) <float[6] w> { y = MatMul(x, w) }
  good: |
    (float[4,6] x) => (y) <float[6,5] w> { y = MatMul(x, w) }
