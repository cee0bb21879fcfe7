id: opencv/reduce-axes-input
title: A reduction takes its axes as an input
versions: <4.8
ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp,
  ReduceSumSquare]
when: given(1) and (op != "ReduceSum" or before("4.7"))
effect: {"<4.6": load, ">=4.6,<4.7": [wrong, load], ">=4.7": wrong}
why: The input of opset 13 and 18 is refused, or ignored so that every axis is reduced.
remedy: Export at opset 12, or 17 for anything but ReduceSum.
fix: [reduce-to-matmul, convert-opset]
source: https://github.com/opencv/opencv/blob/4.7.0/modules/dnn/src/onnx/onnx_importer.cpp#L1180 (ONNXImporter::parseReduce)
examples:
  opset: 18
  bad: |
    (float[2,4,6] x) => (y) <int64[1] a = {1}> { y = ReduceMean(x, a) }
  good: |
    (float[2,4,6] x) => (y) { y = ReduceMean(x) }
