id: onnxruntime/product-fusion
title: A matrix product is wrongly fused with the node before it
effect: [wrong, run, load]
why: The optimiser folds a Transpose or a factor into the product's attributes, without checking what it does to the axes.
remedy: Remove the needless node, turn off that fusion, or use a newer release.
fix: keep-operand-whole
cases:
  - title: A Transpose that changes nothing, before Gemm
    versions: <1.30
    ops: [Gemm]
    when: >-
      any(producer(k) == "Transpose" and producer(k).attr("perm") == [0, 1] and producer(k).has_one_reader
      and not foldable(k) for k in [0, 1])
    message: Gemm transposes an operand whose Transpose changes nothing
    source: https://github.com/microsoft/onnxruntime/blob/120481c57279/onnxruntime/core/optimizer/gemm_transpose_fusion.cc (GemmTransposeFusion::Apply)
    examples:
      bad: |
        (float[4,4] x, float[4,4] z) => (y) { t = Transpose<perm=[0,1]>(x) y = Gemm(t, z) }
      good: |
        (float[4,4] x, float[4,4] z) => (y) { t = Transpose<perm=[1,0]>(x) y = Gemm(t, z) }
  - title: A transposed matrix times a vector
    ops: [MatMul]
    when: >-
      rank(1) == 1 and dtype(0) == "float32" and producer(0) == "Transpose" and not foldable(0) and spread(0) > 1
      and producer(0).swaps_last_axes
    message: MatMul of a transposed matrix and a vector loses the Transpose
    remedy: Put the vector first, in place of the Transpose, or turn off MatmulTransposeFusion.
    source: https://github.com/microsoft/onnxruntime/blob/00612c932e15/onnxruntime/core/optimizer/matmul_transpose_fusion.cc (MatmulTransposeFusion::ApplyImpl)
    examples:
      bad: |
        (float[4,4] x, float[4] z) => (y) { t = Transpose<perm=[1,0]>(x) y = MatMul(t, z) }
      good: |
        (float[4,4] x, float[4,1] z) => (y) { t = Transpose<perm=[1,0]>(x) y = MatMul(t, z) }
  - title: A factor that adds axes
    versions: <1.23
    ops: [MatMul]
    when: dtype(0) == "float32" and any(producer(k).scales_and_adds_axes and rank(k) > rank(1 - k) for k in [0, 1])
    message: MatMul loses the axes that a factor before it adds
    source: https://github.com/microsoft/onnxruntime/blob/02e42faeff23/onnxruntime/core/optimizer/matmul_scale_fusion.cc (GetScalarConstantInitializer)
    examples:
      bad: |
        (float[3,4] x, float[4,4] z) => (y) <float[1,1,1] c = {0.5}> { t = Mul(x, c) y = MatMul(t, z) }
      good: |
        (float[3,4] x, float[4,4] z) => (y) <float c = {0.5}> { t = Mul(x, c) y = MatMul(t, z) }
