id: ncnn/averagepool-overhang
title: AveragePool counts the cells that ceil_mode adds
ops: [AveragePool]
when: attr("count_include_pad", 0) == 1 and rounds_up
effect: wrong
why: With count_include_pad, the layer divides every window by its full size, also where it reaches past the padding.
remedy: Set count_include_pad to 0 if the pool has no pads, or use sizes that the stride divides.
source: https://github.com/Tencent/ncnn/blob/20260526/src/layer/pooling.cpp (Pooling::forward)
examples:
  bad: |
    (float[1,4,7,9] x) => (y) { y = AveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1, count_include_pad=1>(x) }
  good: |
    (float[1,4,7,9] x) => (y) { y = AveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>(x) }
