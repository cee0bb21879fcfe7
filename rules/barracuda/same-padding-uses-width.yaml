id: barracuda/same-padding-uses-width
title: SAME padding of the height follows the width
versions: ">=2"
ops: [Conv, MaxPool, AveragePool]
when: >-
  attr("auto_pad") in ["SAME_UPPER", "SAME_LOWER"] and rank(0) == 4 and shape(0)[2] % stride(0) != shape(0)[3] %
  stride(0)
effect: wrong
why: The remainder of the width decides both paddings. Square inputs and a stride of 1 are safe.
remedy: Write the pads out.
fix: explicit-pads
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/TensorExtensions.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], auto_pad="SAME_UPPER">(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x) }
