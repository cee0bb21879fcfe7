id: tensorrt/lp-order
title: An Lp operator has an order other than 1 or 2
ops: [LpNormalization, LpPool]
when: attr("p") not in [1, 2]
effect: load
why: Only those two norms are implemented.
remedy: Build the norm from Abs, Pow and a sum.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpCheckers.cpp
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = LpPool<kernel_shape=[2,2], p=3>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = LpPool<kernel_shape=[2,2], p=2>(x) }
