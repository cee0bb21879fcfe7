id: onnxruntime/averagepool-divisor
title: AveragePool divides by the wrong number of cells
ops: [AveragePool]
when: attr("count_include_pad", 0) == 1
effect: wrong
why: With count_include_pad, the divisor should count the padding on both sides, and nothing beyond it.
remedy: Pad in a node of its own, without ceil_mode, or use a newer release.
fix: pool-to-slices
source: https://github.com/microsoft/onnxruntime/issues/16203
cases:
  - title: ceil_mode counts the cells beyond the padding
    versions: <1.29
    when: opset < 19 and rounds_up
    examples:
      bad: |
        (float[1,2,7,9] x) => (y) { y = AveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1, count_include_pad=1>(x) }
      good: |
        (float[1,2,8,8] x) => (y) { y = AveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1, count_include_pad=1>(x) }
  - title: From opset 19, the padding at the end is miscounted
    versions: ["<1.16", ">=1.21,<1.25"]
    when: opset >= 19 and (uneven_pads or any(same_padding(k) % 2 for k in range(len(kernel))))
    source: https://github.com/microsoft/onnxruntime/issues/24681
    examples:
      opset: 19
      bad: |
        (float[1,2,6,6] x) => (y) { y = AveragePool<kernel_shape=[3,3], pads=[0,0,2,1], count_include_pad=1>(x) }
      good: |
        (float[1,2,6,6] x) => (y) { y = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1], count_include_pad=1>(x) }
