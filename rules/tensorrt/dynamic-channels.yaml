id: tensorrt/dynamic-channels
title: A convolution has a dynamic number of channels
ops: [Conv, ConvTranspose]
when: known(varies(0, 1)) and varies(0, 1)
effect: run
severity: warning
why: The number of channels has to be known at build time.
remedy: Export with a fixed channel axis.
source: https://github.com/onnx/onnx-tensorrt/issues/495
examples:
  bad: |
    (float[1,C,8,8] x) => (y) <float[4,3,3,3] w> { y = Conv(x, w) }
  good: |
    (float[1,3,8,8] x) => (y) <float[4,3,3,3] w> { y = Conv(x, w) }
