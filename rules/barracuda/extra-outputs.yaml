id: barracuda/extra-outputs
title: A second output is never produced
versions: ">=2"
ops: [MaxPool, Dropout, BatchNormalization]
when: used(1)
effect: run
why: Only the first output of these operators exists.
remedy: Do without the indices, the mask or the running statistics.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y, z) { y, z = MaxPool<kernel_shape=[2,2]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
