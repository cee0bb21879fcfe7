id: tensorrt/search-outer-axis
title: A search runs along an axis before the last four
unverified: ">=11"
ops: [ArgMax, ArgMin, TopK, Hardmax]
when: axis < rank(0) - 4 and (op != "Hardmax" or opset >= 13)
effect: load
message: "{op} searches along axis {axis} of {rank(0)}"
why: These operators all use the TopK layer, which searches along one of the last four axes only.
remedy: Transpose that axis to the end first.
fix: search-on-last-axis
source:
  - https://github.com/onnx/onnx-tensorrt/issues/803
  - https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h (INetworkDefinition::addTopK)
examples:
  bad: |
    (float[3,2,2,2,2] x) => (y) { y = ArgMin<axis=0>(x) }
  good: |
    (float[3,2,2,2,2] x) => (y) { y = ArgMin<axis=1>(x) }
