id: opencv/matmul-ranks
title: MatMul broadcasts, or has a batch of constant matrices
versions: <4.9
ops: [MatMul]
when: |
  min(rank(0), rank(1)) > 1 and producer(1) != "DequantizeLinear" and (
    before("4.7") and rank(1) > 2 if const(1)
    else rank(0) != rank(1) or shape(0)[:-2] != shape(1)[:-2] or (const(0) and before("4.7"))
  )
effect: load
why: Before 4.9 two computed operands need equal batch axes.
remedy: Give both operands the same batch axes.
fix: [matmul-in-2d, matmul-in-3d]
source: survey
examples:
  bad: |
    (float[2,4,6] x, float[6,5] w) => (y) { y = MatMul(x, w) }
  good: |
    (float[2,4,6] x, float[2,6,5] w) => (y) { y = MatMul(x, w) }
