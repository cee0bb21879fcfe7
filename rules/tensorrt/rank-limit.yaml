id: tensorrt/rank-limit
title: An operator has a rank that its layer does not take
ops: [GridSample, ConvTranspose, InstanceNormalization, Trilu, DeformConv, TensorScatter, Conv, MaxPool, AveragePool,
  LpPool, LRN, GroupNormalization]
effect: load
message: "{op} does not take rank {rank(0)}"
why: >-
  TensorScatter needs rank 4, and so does GridSample until 11.2 adds rank 5. DeformConv takes at most 4, and other
  convolutions and poolings 3 to 5. So does InstanceNormalization before 10.0, and Trilu takes at most 3 before 8.6. LRN
  needs at least 4, and GroupNormalization 3.
remedy: Reshape around the node.
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
cases:
  - title: GridSample
    ops: [GridSample]
    when: rank(0) != 4 and (rank(0) != 5 or before("11.2"))
    examples:
      opset: 20
      bad: |
        (float[1,2,3,4,6] x, float[1,2,2,2,3] g) => (y) { y = GridSample(x, g) }
      good: |
        (float[1,2,4,6] x, float[1,2,2,2] g) => (y) { y = GridSample(x, g) }
  - title: DeformConv
    ops: [DeformConv]
    when: rank(0) > 4
    examples:
      opset: 19
      bad: |
        (float[1,2,4,4,4] x, float[1,3,4,4,4] o) => (float[1,2,4,4,4] y) <float[2,2,1,1,1] w> {
          y = DeformConv(x, w, o)
        }
      good: |
        (float[1,2,4,4] x, float[1,2,4,4] o) => (float[1,2,4,4] y) <float[2,2,1,1] w> { y = DeformConv(x, w, o) }
  - title: TensorScatter
    ops: [TensorScatter]
    when: rank(0) != 4 or axis(-2) != 2
    examples:
      opset: 24
      bad: |
        (float[1,8,4] x, float[1,2,4] u) => (y) { y = TensorScatter(x, u) }
      good: |
        (float[1,2,8,4] x, float[1,2,2,4] u) => (y) { y = TensorScatter(x, u) }
  - title: Trilu
    versions: <8.6
    ops: [Trilu]
    when: rank(0) > 3
    fix: decompose
    examples:
      opset: 14
      bad: |
        (float[1,2,4,4] x) => (y) { y = Trilu(x) }
      good: |
        (float[2,4,4] x) => (y) { y = Trilu(x) }
  - title: ConvTranspose, and InstanceNormalization before 10.0
    ops: [ConvTranspose, InstanceNormalization]
    when: not 3 <= rank(0) <= 5 and (op == "ConvTranspose" or before("10"))
    fix: decompose
    examples:
      bad: |
        (float[1,2,2,2,2,3] x) => (y) <float[2] s> { y = InstanceNormalization(x, s, s) }
      good: |
        (float[1,2,2,2,3] x) => (y) <float[2] s> { y = InstanceNormalization(x, s, s) }
  - title: A window of four axes or more, LRN or GroupNormalization
    ops: [Conv, MaxPool, AveragePool, LpPool, LRN, GroupNormalization]
    when: has_wrong_rank
    source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (poolingHelper, normalizationHelper)
    examples:
      bad: |
        (float[1,1,3,3,3,3] x) => (y) <float[1,1,2,2,2,2] w> { y = Conv(x, w) }
      good: |
        (float[1,1,3,3,3] x) => (y) <float[1,1,2,2,2] w> { y = Conv(x, w) }
