id: tensorrt/conv-weights-computed
title: A convolution has computed weights
versions: <8.6
unverified: ">=8.5"
ops: [Conv, ConvTranspose]
when: computed(1) and producer(1) != "DequantizeLinear"
effect: [load, run]
why: >-
  The layer takes weights as a tensor only from DequantizeLinear. Its error says that the kernel weights have a count of
  0. The header of 8.5 still states the limit.
remedy: Export the value as a constant.
fix: fold-constants
source:
  - https://github.com/onnx/onnx-tensorrt/issues/790
  - https://github.com/NVIDIA/TensorRT/issues/2507
  - https://github.com/NVIDIA/TensorRT/blob/8.5.2/include/NvInfer.h (IConvolutionLayer::setInput)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> {
      v = Neg(w)
      y = Conv(x, v)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv(x, w) }
