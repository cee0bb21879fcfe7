id: tensorrt-rtx/rank-limit
extends: tensorrt/rank-limit
ops: [Conv, ConvTranspose, MaxPool, AveragePool, LpPool, LRN, GroupNormalization]
when: has_wrong_rank
why: Convolutions and poolings take at most rank 5. LRN needs at least 4, and GroupNormalization 3.
cases: []
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (poolingHelper, normalizationHelper)
examples:
  bad: |
    (float[1,1,3,3,3,3] x) => (y) <float[1,1,2,2,2,2] w> { y = Conv(x, w) }
  good: |
    (float[1,1,3,3,3] x) => (y) <float[1,1,2,2,2] w> { y = Conv(x, w) }
