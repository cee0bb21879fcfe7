id: sentis/averagepool-counts-padding
title: AveragePool ignores count_include_pad
ops: [AveragePool]
when: attr("count_include_pad", 0) == 1 and padded
effect: wrong
why: Windows at the border are divided by the wrong count.
remedy: Pad with zeros in a node of its own.
fix: separate-padding
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1], count_include_pad=1>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1]>(x) }
