id: barracuda/pool-1d
title: 1-D pooling is not widened to 2-D
versions: ">=2"
ops: [MaxPool, AveragePool]
when: |
  len(kernel) == 1 and (
    stride(0) != 1 and shape(0)[2] + sum(pads) > kernel[0] if op == "MaxPool"
    else since("3") and attr("auto_pad") in ["NOTSET", "VALID"]
  )
effect: [wrong, load]
why: >-
  The stride of MaxPool lands on the dummy axis, and AveragePool fails an assertion. Pooling in 2-D with a window of
  one row fails too, because its axes are swapped.
remedy: Take the maximum or the mean of shifted slices.
fix: pool-to-slices
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,8] x) => (y) { y = MaxPool<kernel_shape=[2], strides=[2]>(x) }
  good: |
    (float[1,4,8] x) => (y) { y = MaxPool<kernel_shape=[2], strides=[1]>(x) }
