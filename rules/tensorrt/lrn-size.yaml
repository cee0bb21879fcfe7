id: tensorrt/lrn-size
title: LRN has a window that is even or above 15
ops: [LRN]
when: attr("size") % 2 == 0 or attr("size") > 15
effect: load
why: The layer takes odd windows from 1 to 15.
remedy: Compute the sum of squares with a pooling.
source: https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h (ILRNLayer::setWindowSize)
examples:
  bad: |
    (float[1,4,3,3] x) => (y) { y = LRN<size=17>(x) }
  good: |
    (float[1,4,3,3] x) => (y) { y = LRN<size=15>(x) }
