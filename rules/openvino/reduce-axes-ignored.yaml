id: openvino/reduce-axes-ignored
title: A reduction ignores its axes
when: given(1) and len(axes) < rank(0)
effect: [wrong, load, run]
message: "{op} ignores its axes, and reduces over all of them"
why: >-
  Opset 18 made the axes an input. The importer still looks for the attribute, and so reduces everything. The error, if
  any, comes from a later node.
remedy: Export at opset 17.
fix: [convert-opset, reduce-to-matmul]
source: https://github.com/openvinotoolkit/openvino/blob/009830cef49f/src/frontends/onnx/frontend/src/op/reduce.cpp (get_reduction_axes_from_attr)
cases:
  - title: Maximum and minimum
    versions: "<2024.1"
    ops: [ReduceMax, ReduceMin]
    examples:
      opset: 18
      bad: |
        (float[2,4,6] x) => (y) <int64[1] a = {1}> { y = ReduceMax(x, a) }
      good: |
        (float[2,4,6] x) => (y) { y = ReduceMax(x) }
  - title: Sums of squares
    versions: "<2024.2"
    ops: [ReduceL2, ReduceSumSquare]
    examples:
      opset: 18
      bad: |
        (float[2,4,6] x) => (y) <int64[1] a = {1}> { y = ReduceL2(x, a) }
      good: |
        (float[2,4,6] x) => (y) { y = ReduceL2(x) }
  - title: The mean
    versions: "<2024.3"
    ops: [ReduceMean]
    examples:
      opset: 18
      bad: |
        (float[2,4,6] x) => (y) <int64[1] a = {1}> { y = ReduceMean(x, a) }
      good: |
        (float[2,4,6] x) => (y) { y = ReduceMean(x) }
  - title: The others
    versions: "<2024.4"
    ops: [ReduceProd, ReduceL1, ReduceLogSumExp]
    examples:
      opset: 18
      bad: |
        (float[2,4,6] x) => (y) <int64[1] a = {1}> { y = ReduceProd(x, a) }
      good: |
        (float[2,4,6] x) => (y) { y = ReduceProd(x) }
