id: tensorrt/rank-limit
title: An operator has a rank that its layer does not take
ops: [GridSample, ConvTranspose, InstanceNormalization, Trilu, DeformConv, TensorScatter]
when: |
  rank(0) != 4 if op == "GridSample"
  else rank(0) > 4 if op == "DeformConv"
  else rank(0) != 4 or axis(-2) != 2 if op == "TensorScatter"
  else rank(0) > 3 and before("8.6") if op == "Trilu"
  else not 3 <= rank(0) <= 5 and (op == "ConvTranspose" or before("10"))
effect: load
message: "{op} does not take rank {rank(0)}"
why: >-
  GridSample and TensorScatter need rank 4, DeformConv at most 4, ConvTranspose 3 to 5. So does InstanceNormalization
  before 10.0, and Trilu takes at most 3 before 8.6.
remedy: Reshape around the node.
fix: decompose
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
examples:
  opset: 20
  bad: |
    (float[1,2,3,4,6] x, float[1,2,2,2,3] g) => (y) { y = GridSample(x, g) }
  good: |
    (float[1,2,4,6] x, float[1,2,2,2] g) => (y) { y = GridSample(x, g) }
