id: opencv/gemm-shared-bias
title: The bias of Gemm is a constant that another layer has read
versions: ">=4.7,<5"
ops: [Gemm]
when: const(2) and has_layer(2)
effect: load
why: >-
  The earlier node made a layer of the constant. Gemm stores the bias with its weights and is also connected to that
  layer, so it has one input too many.
remedy: Give each reader its own copy of the constant.
fix: own-constants
source: https://github.com/opencv/opencv/blob/4.14.0/modules/dnn/src/layers/gemm_layer.cpp#L54 (GemmLayerImpl::getMemoryShapes)
examples:
  bad: |
    (float[4,6] x) => (y) <float[6,6] w, float[6] b> {
      a = Add(x, b)
      y = Gemm<transB=1>(a, w, b)
    }
  good: |
    (float[4,6] x) => (y) <float[6,6] w, float[6] b, float[6] c> {
      a = Add(x, b)
      y = Gemm<transB=1>(a, w, c)
    }
