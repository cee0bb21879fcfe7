id: tensorrt/bool-operand
title: An operator that needs numbers has booleans
ops: [Gather, GatherElements, GatherND, DepthToSpace, SpaceToDepth, Equal, Where, ReduceMax, ReduceMin]
when: >-
  dtype(0) == "bool" and since("10") if op[:6] == "Reduce" else dtype(1 if op == "Where" else 0) == "bool" and
  before("8.5")
effect: load
message: "{op} does not take bool"
why: Reductions refuse bool, and in 8.2 so do gathers, Equal and the branches of Where.
remedy: Cast to int32 around the node.
fix: compute-in-float
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
examples:
  bad: |
    (bool[4,6] x) => (y) <int64[1] i = {1}> { y = Gather(x, i) }
  good: |
    (int32[4,6] x) => (y) <int64[1] i = {1}> { y = Gather(x, i) }
