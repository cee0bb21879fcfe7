id: opencv/image-of-doubles
title: A convolution, a pooling or BatchNormalization has no kernel for float64
versions: ">=5"
when: dtype(0) == "float64"
even_if_folded: true
effect: [run, load]
message: "{op} has no kernel for float64"
why: 5.x keeps doubles as they are, and the layers for images in its blocked layout take floats of 32 or 16 bits.
remedy: Export the model in float32.
fix: [fold-constants, widen-floats]
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/avgpool_layer.cpp (AveragePoolLayerImpl::runOp)
cases:
  - title: The layer refuses the type
    ops: [AveragePool, BatchNormalization, Conv, ConvTranspose, GlobalAveragePool, GlobalMaxPool, MaxPool]
    when: op != "MaxPool" or before("5.1")
    examples:
      bad: |
        (double[1,2,4,4] x) => (y) { y = AveragePool<kernel_shape=[2,2]>(x) }
      good: |
        (float[1,2,4,4] x) => (y) { y = AveragePool<kernel_shape=[2,2]>(x) }
  - title: Resize gets that layout from a MaxPool
    versions: ">=5.1"
    ops: [Resize]
    when: producer(0) == "MaxPool" and out_shape != shape(0)
    effect: wrong
    message: Resize gives garbage for float64 after a MaxPool
    source: survey
    examples:
      bad: |
        (double[1,2,4,4] x) => (y) <float[4] s = {1,1,2,2}> {
          p = MaxPool<kernel_shape=[2,2]>(x)
          y = Resize<mode="nearest">(p, , s)
        }
      good: |
        (double[1,2,4,4] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="nearest">(x, , s) }
