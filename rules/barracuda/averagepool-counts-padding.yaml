id: barracuda/averagepool-counts-padding
title: AveragePool ignores count_include_pad
versions: ">=0.3"
ops: [AveragePool]
when: attr("count_include_pad", 0) == 1 and padded
effect: wrong
why: The importer warns, and windows at the border are divided by the wrong count.
remedy: Pad with zeros in a node of its own.
fix: separate-padding
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[2,2], pads=[1,1,1,1], count_include_pad=1>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[2,2], pads=[1,1,1,1]>(x) }
