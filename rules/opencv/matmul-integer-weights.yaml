id: opencv/matmul-integer-weights
title: MatMul has integer weights
versions: <5
ops: [MatMul]
when: computed(0) and const(1) and integer(1)
effect: [run, load, wrong]
why: The constant stays int32, and the kernel that packs it takes only float32.
remedy: Multiply in float32.
fix: compute-in-float
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/cpu_kernels/fast_gemm.cpp#L50 (fastGemmPackB)
examples:
  bad: |
    (int32[4,6] x) => (y) <int32[6,5] w> { y = MatMul(x, w) }
  good: |
    (float[4,6] x) => (y) <float[6,5] w> { y = MatMul(x, w) }
