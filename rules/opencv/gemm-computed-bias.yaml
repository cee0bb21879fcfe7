id: opencv/gemm-computed-bias
title: Gemm broadcasts a computed bias wrongly
versions: ">=4.9,<5"
ops: [Gemm]
when: computed(2) and shape(2) != out_shape and (producer(2) != "DequantizeLinear" or out_shape[0] > 1)
effect: wrong
intermittent: true
why: >-
  The bias is copied as if it had the full shape, so the layer reads memory that is not its own. The result can be
  right by chance.
remedy: Add the bias in a node of its own.
fix: [fold-constants, gemm-to-matmul]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/gemm_layer.cpp#L196 (GemmLayerImpl::forward)
examples:
  bad: |
    (float[4,6] x, float[6,5] w, float[1,5] b) => (y) { y = Gemm(x, w, b) }
  good: |
    (float[4,6] x, float[6,5] w, float[4,5] b) => (y) { y = Gemm(x, w, b) }
