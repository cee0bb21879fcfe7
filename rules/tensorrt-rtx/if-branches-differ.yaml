id: tensorrt-rtx/if-branches-differ
extends: tensorrt/if-branches-differ
title: The branches of an If return different ranks
when: body_ranks("then_branch") != body_ranks("else_branch") and (not foldable(0) or sized(0))
effect: run
why: Each output needs one rank. PyTorch writes such an If for `squeeze(dim)` on an axis whose size it does not know.
cases: []
source:
  - https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
  - survey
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
