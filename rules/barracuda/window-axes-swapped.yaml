id: barracuda/window-axes-swapped
title: Strides or a pooling window differ between height and width
versions: ">=1"
ops: [Conv, ConvTranspose, MaxPool, AveragePool]
when: attr("strides", [1]) != attr("strides", [1])[::-1] or ("Pool" in op and kernel != kernel[::-1])
effect: [wrong, run]
why: The importer copies them as height and width, and the kernels read them as width and height.
remedy: Use equal values, or subsample one axis with Slice.
fix: [pool-to-slices, stride-by-slice]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXNodeWrapper.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,1]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x) }
