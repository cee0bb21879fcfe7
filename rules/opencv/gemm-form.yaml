id: opencv/gemm-form
title: Gemm has operands that the old layer does not take
versions: <4.9
ops: [Gemm]
effect: load
why: "Before 4.9 Gemm is a dense layer: constant weights, one bias for each column, and no alpha or beta."
remedy: Use MatMul and Add.
fix: gemm-to-matmul
source: https://github.com/opencv/opencv/blob/4.8.1/modules/dnn/src/onnx/onnx_importer.cpp#L1946 (ONNXImporter::parseGemm)
cases:
  - title: A bias comes with computed operands, or is not one value for each column
    when: given(2) and producer(1) != "DequantizeLinear" and (computed(1) or computed(2) or size(2) != out_shape[1])
    examples:
      bad: |
        (float[4,6] x) => (y) <float[5,6] w, float[4,5] b> { y = Gemm<transB=1>(x, w, b) }
      good: |
        (float[4,6] x) => (y) <float[5,6] w, float[5] b> { y = Gemm<transB=1>(x, w, b) }
  - title: A bias comes with transA
    when: given(2) and producer(1) != "DequantizeLinear" and attr("transA") == 1
    effect: [run, load, wrong]
    examples:
      bad: |
        (float[6,4] x) => (y) <float[5,6] w, float[5] b> { y = Gemm<transA=1, transB=1>(x, w, b) }
      good: |
        (float[4,6] x) => (y) <float[5,6] w, float[5] b> { y = Gemm<transB=1>(x, w, b) }
  - title: alpha or beta is not 1
    when: attr("alpha") != 1 or (given(2) and attr("beta") != 1)
    effect: wrong
    examples:
      bad: |
        (float[4,6] x) => (y) <float[5,6] w, float[5] b> { y = Gemm<transB=1, alpha=2.0>(x, w, b) }
      good: |
        (float[4,6] x) => (y) <float[5,6] w, float[5] b> { y = Gemm<transB=1>(x, w, b) }
  - title: The operands are not laid out as in a dense layer
    versions: <4.7
    when: computed(1) or attr("transB") == 0 or attr("transA") == 1
    effect: [wrong, run, load]
    examples:
      bad: |
        (float[4,6] x) => (y) <float[6,5] w> { y = Gemm<transB=0>(x, w) }
      good: |
        (float[4,6] x) => (y) <float[5,6] w> { y = Gemm<transB=1>(x, w) }
