id: ncnn/pool-padding
title: A pool is padded in a way that PyTorch has not
ops: [AveragePool, MaxPool]
effect: wrong
why: >-
  PyTorch pads both ends alike. For anything else pnnx writes a Pad of its own, whose amounts ignore the stride, whose
  zeros count in an average, and which it applies as well as the pool's pads.
remedy: Pad in a node of its own.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_max_pool2d.cpp (F_max_pool2d_onnx_pad)
cases:
  - title: An average that leaves out the padding of auto_pad
    ops: [AveragePool]
    when: len(kernel) == 2 and attr("count_include_pad", 0) == 0 and any(same_padding(k) > 0 for k in [0, 1])
    message: AveragePool counts the padding that auto_pad adds
    fix: explicit-pads
    source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_avg_pool2d.cpp (F_avg_pool2d_onnx_pad)
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) { y = AveragePool<kernel_shape=[3,3], auto_pad="SAME_UPPER">(x) }
      good: |
        (float[1,4,6,6] x) => (y) { y = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1]>(x) }
  - title: auto_pad with a stride
    when: >-
      len(kernel) == 2 and (
      attr("auto_pad") == "SAME_UPPER" and any(same_padding(k) // 2 != (kernel[k] - 1) // 2 for k in [0, 1]) or
      attr("auto_pad") == "SAME_LOWER" and any((same_padding(k) + 1) // 2 != kernel[k] // 2 for k in [0, 1]))
    message: "{op} has auto_pad and a stride, so its windows are shifted"
    fix: explicit-pads
    examples:
      bad: |
        (float[1,4,8,8] x) => (y) { y = MaxPool<kernel_shape=[3,3], strides=[2,2], auto_pad="SAME_UPPER">(x) }
      good: |
        (float[1,4,7,7] x) => (y) { y = MaxPool<kernel_shape=[3,3], strides=[2,2], auto_pad="SAME_UPPER">(x) }
  - title: Uneven pads
    when: uneven_pads and not pads_for_ceil_mode and (op == "AveragePool" or sum(pads[:len(kernel)]) > 0)
    effect: [wrong, load, run]
    message: "{op} has more padding at one end than at the other"
    fix: separate-padding
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) { y = MaxPool<kernel_shape=[3,3], pads=[1,1,1,2]>(x) }
      good: |
        (float[1,4,6,6] x) => (y) { y = MaxPool<kernel_shape=[3,3], pads=[1,1,1,1]>(x) }
