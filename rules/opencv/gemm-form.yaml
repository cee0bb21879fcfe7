id: opencv/gemm-form
title: Gemm has operands that the old layer does not take
versions: <4.9
ops: [Gemm]
when: |
  producer(1) != "DequantizeLinear" and (given(2) and (computed(1) or computed(2) or size(2) != out_shape[1] or attr("transA") == 1))
  or attr("alpha") != 1 or (given(2) and attr("beta") != 1)
  or (before("4.7") and (computed(1) or attr("transB") == 0 or attr("transA") == 1))
effect: load
why: "Before 4.9 Gemm is a dense layer: constant weights, one bias for each column, and no alpha or beta."
remedy: Use MatMul and Add.
fix: gemm-to-matmul
source: survey
examples:
  bad: |
    (float[4,6] x) => (y) <float[5,6] w, float[5] b> { y = Gemm<transB=1, alpha=2.0>(x, w, b) }
  good: |
    (float[4,6] x) => (y) <float[5,6] w, float[5] b> { y = Gemm<transB=1>(x, w, b) }
