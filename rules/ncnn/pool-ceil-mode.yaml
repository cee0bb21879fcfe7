id: ncnn/pool-ceil-mode
title: ceil_mode adds a window that starts in the padding
ops: [AveragePool, MaxPool]
when: window_in_padding
effect: [wrong, run]
why: The layer pads the end until the stride divides the size, and keeps every window. The standard drops that one.
remedy: Turn ceil_mode off at this size.
fix: explicit-pads
source: https://github.com/Tencent/ncnn/blob/20260526/src/layer/pooling.cpp (Pooling::make_padding)
examples:
  bad: |
    (float[1,2,5,5] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], pads=[1,1,1,1], ceil_mode=1>(x) }
  good: |
    (float[1,2,5,5] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>(x) }
