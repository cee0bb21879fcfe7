id: tensorrt/lp-pool-ceil-mode
title: LpPool ignores ceil_mode
versions: <10
ops: [LpPool]
when: rounds_up
effect: wrong
why: The attribute is not read, so the last window is missing.
remedy: Pad the end with zeros, in place of `ceil_mode`.
source: https://github.com/onnx/onnx-tensorrt/blob/8.6-GA/builtin_op_importers.cpp (LpPool)
examples:
  opset: 18
  bad: |
    (float[1,2,5,5] x) => (y) { y = LpPool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>(x) }
  good: |
    (float[1,2,4,4] x) => (y) { y = LpPool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>(x) }
