id: opencv/matmul-constant-batch
title: MatMul broadcasts a constant over a dynamic batch
versions: ">=5"
ops: [MatMul]
when: >-
  const(1) and (rank(1) == 1 and rank(0) > 2 or rank(1) > 2) and shape(0)[:-2] != shape(1)[:-2] and shape(0) !=
  first_shape(0)
effect: [crash, wrong]
intermittent: true
why: The packed weights are laid out for the first batch size that the network sees, and a larger one reads past them.
remedy: Drop the leading ones from the constant.
fix: matmul-in-2d
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/matmul_layer.cpp#L173 (MatMulLayerImpl::finalize)
examples:
  bad: |
    (float[N,4,64] x) => (y) <float[1,64,64] w> { y = MatMul(x, w) }
  good: |
    (float[N,4,64] x) => (y) <float[64,64] w> { y = MatMul(x, w) }
