id: tensorrt/conv-weights-computed
title: A convolution has computed weights
versions: <8.5
ops: [Conv, ConvTranspose]
when: computed(1) and producer(1) != "DequantizeLinear"
effect: run
severity: warning
why: The documentation asks for an initializer, though the parser lets a tensor through.
remedy: Export the value as a constant.
fix: fold-constants
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> {
      v = Neg(w)
      y = Conv(x, v)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv(x, w) }
