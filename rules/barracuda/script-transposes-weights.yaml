id: barracuda/script-transposes-weights
title: The converter script always transposes weights
versions: <0.3
ops: [Gemm, MatMul]
when: attr("transB", 0) == 0
effect: wrong
severity: warning
why: Every product is treated as a Gemm with transB=1. This follows from the code and has not been observed.
remedy: Export Gemm with transB=1.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/0.2.7/Tools/onnx_to_barracuda.py
examples:
  bad: |
    (float[4,6] x) => (y) <float[6,6] w> { y = Gemm(x, w) }
  good: |
    (float[4,6] x) => (y) <float[6,6] w> { y = Gemm<transB=1>(x, w) }
