id: tensorrt/reduce-axes-input
title: A reduction ignores axes given as an input
versions: <10.15
ops: [ReduceMean, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2, ReduceLogSumExp, ReduceSumSquare]
when: given(1) and len(axes) != rank(0)
effect: wrong
why: The importer does not pass on the input that opset 18 introduced, so every axis is reduced.
remedy: Export at opset 17 or lower.
fix: convert-opset
cases:
  - title: Any of these, before 10.0
    versions: <10
    source:
      - https://github.com/onnx/onnx-tensorrt/blob/8.6-GA/builtin_op_importers.cpp
      - https://github.com/NVIDIA/TensorRT/issues/3467
    examples:
      opset: 18
      bad: |
        (float[2,4,6] x) => (y) <int64[1] a = {1}> { y = ReduceMean(x, a) }
      good: |
        (float[2,4,6] x) => (y) <int64[3] a = {0,1,2}> { y = ReduceMean(x, a) }
  - title: ReduceLogSumExp, in later versions too
    unverified: ">=10.4"
    ops: [ReduceLogSumExp]
    source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp (ReduceLogSumExp)
    examples:
      opset: 18
      bad: |
        (float[2,4,6] x) => (y) <int64[1] a = {1}> { y = ReduceLogSumExp(x, a) }
      good: |
        (float[2,4,6] x) => (y) <int64[3] a = {0,1,2}> { y = ReduceLogSumExp(x, a) }
