id: ncnn/reduce-one-axis
title: A reduction takes one axis as an input
when: given(1) and const(1) and size(1) == 1
effect: wrong
why: >-
  pnnx turns a constant of one element into a number, where its passes expect a list. The layer gets no axes, and
  reduces nothing. PyTorch's default exporter writes every reduction in this form.
remedy: Export at opset 17, or for ReduceSum at 12.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_onnx/fuse_constant_as_attribute.cpp (fuse_constant_as_attribute)
cases:
  - title: Sums, means and norms
    ops: [ReduceSum, ReduceMean, ReduceL1, ReduceL2, ReduceLogSumExp]
    when: shape(0)[axes[0]] > 1 and not in_layer_norm
    effect: [wrong, run, crash]
    message: "{op} over axis {axes[0]} reduces nothing"
    fix: [reduce-with-unit-axis, convert-opset, reduce-to-matmul]
    examples:
      opset: 18
      bad: |
        (float[1,4,5,6] x) => (y) <int64[1] a = {1}> { y = ReduceMean(x, a) }
      good: |
        (float[1,4,5,6] x) => (y) <int64[2] a = {2, 3}> { y = ReduceMean(x, a) }
  - title: Those that are not converted
    ops: [ReduceMax, ReduceMin, ReduceSumSquare]
    effect: load
    message: pnnx does not convert {op} with its axis as an input
    fix: [convert-opset, lower-opset, decompose]
    examples:
      opset: 18
      bad: |
        (float[1,4,5,6] x) => (y) <int64[1] a = {1}> { y = ReduceMax(x, a) }
      good: |
        (float[1,4,5,6] x) => (y) <int64[2] a = {2, 3}> { y = ReduceMean(x, a) }
