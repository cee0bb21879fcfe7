id: tensorrt/shape-tensor-operator
title: An operator computes a size, which its layer cannot do
when: decides_shape
ops: [OneHot, ScatterND, ScatterElements, Scatter, TopK, ArgMax, ArgMin, GatherND, GatherElements, MatMul, Gemm, Floor,
  Ceil, Round, Sqrt, Exp, Log, Relu]
effect: load
says: shape tensor
message: "{op} cannot compute a size"
why: >-
  The builder works out sizes apart from the data, with only a few kinds of layer. Its error names the node that uses
  the size, and says that this layer "cannot be used to compute a shape tensor".
remedy: Compute the size with Shape, Gather, Concat and integer arithmetic, or fix the input sizes.
fix: fold-constants
cases:
  - title: OneHot
    versions: ">=8.5,<10.16"
    unverified: ">=10.4"
    ops: [OneHot]
    remedy: Use `expand` or `repeat` in place of `torch.repeat_interleave`, which exports this.
    fix: [fold-constants, one-hot-by-gather]
    source:
      - https://github.com/NVIDIA/TensorRT/issues/3706
      - https://github.com/NVIDIA-AI-IOT/nanosam/issues/40
    examples:
      bad: |
        (float[N,6] x) => (float[A,B] y) <int64[1] i = {0}, int64 d = {2}, int64[2] v = {1, 3}> {
          h = OneHot(i, d, v)
          r = Squeeze(h, i)
          y = Tile(x, r)
        }
      good: |
        (float[N,6] x) => (float[A,B] y) <int64[2] r = {3, 1}> { y = Tile(x, r) }
  - title: A scatter
    unverified: ">=8.5"
    ops: [ScatterND, ScatterElements, Scatter]
    remedy: Stack the sizes, instead of assigning them into a tensor.
    fix: [fold-constants, scatter-to-concat]
    source: https://github.com/roboflow/rf-detr/pull/1155
    examples:
      bad: |
        (float[4,6] x) => (float[A,B] y) <int64[2] s = {0, 3}, int64[1,1] i = {0}, int64[1] u = {8}> {
          t = ScatterND(s, i, u)
          y = Reshape(x, t)
        }
      good: |
        (float[4,6] x) => (float[A,B] y) <int64[1] s = {3}, int64[1] u = {8}> {
          t = Concat<axis=0>(u, s)
          y = Reshape(x, t)
        }
  - title: Rounding or another function of one value, before 8.4
    versions: <8.4
    ops: [Floor, Ceil, Round, Sqrt, Exp, Log, Relu]
    source: https://github.com/NVIDIA/TensorRT/issues/1890
    examples:
      bad: |
        (float[4,6] x) => (float[A] y) <float[1] f = {24.5}> {
          g = Floor(f)
          s = Cast<to=7>(g)
          y = Reshape(x, s)
        }
      good: |
        (float[4,6] x) => (y) { y = Floor(x) }
  - title: A search, a matrix product or a gather of single elements, before 8.5
    versions: <8.5
    ops: [TopK, ArgMax, ArgMin, GatherND, GatherElements, MatMul, Gemm]
    source: https://github.com/NVIDIA/TensorRT/blob/8.4.1/include/NvInfer.h
    examples:
      bad: |
        (float[6] x) => (float[A] y) <float[3] scores = {1, 2, 3}> {
          n = ArgMax(scores)
          y = Tile(x, n)
        }
      good: |
        (float[6] x) => (y) { y = ArgMax(x) }
