id: tensorrt/if-branches-differ
title: The branches of an If return different shapes
ops: [If]
effect: load
why: >-
  Each output needs one rank, and before 10.11 one size. PyTorch writes such an If for `squeeze(dim)` on an axis whose
  size it does not know.
remedy: Index or reshape instead of squeezing, or fix the size of that axis.
fix: [fold-constants, flatten-if]
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
cases:
  - title: Ranks, with a condition that is only known at run time
    when: body_ranks("then_branch") != body_ranks("else_branch") and (not foldable(0) or sized(0))
    examples:
      bad: |
        (float[4,1] x, bool c) => (float[A,B] y) <int64[1] a = {1}> {
          y = If(c) <
          then_branch = t () => (float[4] p) { p = Squeeze(x, a) },
          else_branch = e () => (float[4,1] q) { q = Relu(x) }
          >
        }
      good: |
        (float[4,1] x, bool c) => (float[A,B] y) <int64[1] a = {1}> {
          y = If(c) <
          then_branch = t () => (float[4,1] p) { p = Neg(x) },
          else_branch = e () => (float[4,1] q) { q = Relu(x) }
          >
        }
  - title: Ranks, even with a fixed condition, before 10.0
    versions: <10
    when: body_ranks("then_branch") != body_ranks("else_branch")
    examples:
      bad: |
        (float[4,1] x) => (float[A,B] y) <int64[1] a = {1}, bool c = {0}> {
          y = If(c) <
          then_branch = t () => (float[4] p) { p = Squeeze(x, a) },
          else_branch = e () => (float[4,1] q) { q = Relu(x) }
          >
        }
      good: |
        (float[4,1] x) => (float[A,B] y) <int64[1] a = {1}, bool c = {0}> {
          y = If(c) <
          then_branch = t () => (float[4,1] p) { p = Neg(x) },
          else_branch = e () => (float[4,1] q) { q = Relu(x) }
          >
        }
  - title: Sizes, before 10.11
    versions: <10.11
    when: >-
      not foldable(0) and known(body_shapes("then_branch")) and known(body_shapes("else_branch"))
      and body_shapes("then_branch") != body_shapes("else_branch")
    message: The branches of an If return different sizes
    remedy: Pad both results to one size, or use TensorRT 10.11 or later.
    fix: []
    source:
      - https://github.com/NVIDIA/TensorRT/issues/1731
      - https://github.com/NVIDIA/TensorRT/issues/2846
    examples:
      bad: |
        (float[4,1] x, bool c) => (float[A,B] y) <int64[1] a = {1}> {
          y = If(c) <
          then_branch = t () => (float[8,1] p) { p = Concat<axis=0>(x, x) },
          else_branch = e () => (float[4,1] q) { q = Relu(x) }
          >
        }
      good: |
        (float[4,1] x, bool c) => (float[A,B] y) <int64[1] a = {1}> {
          y = If(c) <
          then_branch = t () => (float[4,1] p) { p = Neg(x) },
          else_branch = e () => (float[4,1] q) { q = Relu(x) }
          >
        }
