id: barracuda/matmul-batched
title: MatMul has a batch of matrices
versions: ">=0.3,<2"
ops: [MatMul]
when: rank(0) > 2 and any(d != 1 for d in shape(0)[1:-1])
effect: wrong
severity: warning
why: >-
  MatMul becomes a dense layer, which flattens everything after the first axis. This follows from the code and has not
  been observed.
remedy: Reshape to rank 2 around the product.
fix: matmul-in-2d
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/1.0.4/Barracuda/Editor/ONNXModelImporter.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) <float[6,5] w> { y = MatMul(x, w) }
  good: |
    (float[4,6] x) => (y) <float[6,5] w> { y = MatMul(x, w) }
