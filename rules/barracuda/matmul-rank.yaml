id: barracuda/matmul-rank
title: MatMul has a vector, or more than four axes
versions: ">=2"
ops: [MatMul]
when: |
  max(rank(0), rank(1)) > 4
  or (min(rank(0), rank(1)) == 1 and since("3") and not (rank(0) == 2 and const(1)))
effect: [run, wrong, load]
why: >-
  Ranks 2 to 4 work, with broadcasting. Higher ones import and compute something else, and a vector is always a
  column. That is right only for a matrix times a constant vector, which becomes a dense layer.
remedy: Reshape to rank 2, 3 or 4 around the product.
fix: [matmul-in-2d, matmul-in-3d]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) <float[6,5] w> { y = MatMul(x, w) }
  good: |
    (float[2,4,6] x) => (y) <float[6,5] w> { y = MatMul(x, w) }
