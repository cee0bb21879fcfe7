id: tensorrt-rtx/needs-static-shape
title: An operator needs a size that is dynamic
ops: [EyeLike, Hardmax]
when: axis(-1) in dynamic(0) if op == "Hardmax" else dynamic(0) != []
effect: load
message: "{op} needs a size that the model leaves open"
why: EyeLike needs its whole shape, and Hardmax the size of its axis.
remedy: Fix that size with --fix and --shape.
source: survey
examples:
  bad: |
    (float[N,4] x) => (y) { y = EyeLike(x) }
  good: |
    (float[4,4] x) => (y) { y = EyeLike(x) }
