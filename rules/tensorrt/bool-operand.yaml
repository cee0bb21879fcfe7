id: tensorrt/bool-operand
title: An operator that needs numbers has booleans
ops: [Gather, GatherElements, GatherND, DepthToSpace, SpaceToDepth, Resize, Upsample, GridSample, Equal, Where, Tile,
  ReduceMax, ReduceMin]
effect: load
message: "{op} does not take bool"
why: Reductions and operators on images refuse bool, and before 8.5 so do gathers, Equal and the branches of Where.
remedy: Cast to int32 around the node.
fix: compute-in-float
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
cases:
  - title: A gather, Equal or the branches of Where, before 8.5, or Tile in 8.0
    versions: <8.5
    ops: [Gather, GatherElements, GatherND, Equal, Where, Tile]
    when: dtype(1 if op == "Where" else 0) == "bool" and (op != "Tile" or before("8.2"))
    examples:
      bad: |
        (bool[4,6] x) => (y) <int64[1] i = {1}> { y = Gather(x, i) }
      good: |
        (int32[4,6] x) => (y) <int64[1] i = {1}> { y = Gather(x, i) }
  - title: A reduction
    versions: ">=10"
    ops: [ReduceMax, ReduceMin]
    when: dtype(0) == "bool"
    examples:
      opset: 20
      bad: |
        (bool[4,6] x) => (y) { y = ReduceMax(x) }
      good: |
        (int32[4,6] x) => (y) { y = ReduceMax(x) }
  - title: An operator on images
    ops: [DepthToSpace, SpaceToDepth, Resize, Upsample, GridSample]
    when: dtype(0) == "bool"
    examples:
      bad: |
        (bool[1,4,2,2] x) => (y) { y = DepthToSpace<blocksize=2>(x) }
      good: |
        (float[1,4,2,2] x) => (y) { y = DepthToSpace<blocksize=2>(x) }
