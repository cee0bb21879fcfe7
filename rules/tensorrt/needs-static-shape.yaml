id: tensorrt/needs-static-shape
title: An operator needs a size that is dynamic
ops: [EyeLike, ReverseSequence, Hardmax, GatherND]
when: >-
  rank(1) - 1 in dynamic(1) if op == "GatherND" else axis(-1) in dynamic(0) if op == "Hardmax" else dynamic(0) != []
  and (op == "EyeLike" or before("8.6"))
effect: load
message: "{op} needs a static size for a dimension that is dynamic"
why: >-
  EyeLike needs its whole shape, Hardmax the size of its axis, GatherND the last size of its indices, and
  ReverseSequence, before 8.6, its whole shape.
remedy: Fix that size with --fix and --shape.
fix: fold-constants
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
examples:
  bad: |
    (float[N,4] x) => (y) { y = EyeLike(x) }
  good: |
    (float[4,4] x) => (y) { y = EyeLike(x) }
