id: barracuda/softmax-axis
title: Softmax ignores its axis
versions: ">=0.3,<3"
ops: [Softmax, LogSoftmax]
when: axis(1) != 1 and (op == "LogSoftmax" or before("2"))
effect: wrong
why: The importer warns and uses axis 1. Softmax reads the axis from 2.0, and LogSoftmax from 3.0.
remedy: Reshape so that the axis is the second of two.
fix: softmax-in-2d
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/2.0.0/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = LogSoftmax<axis=2>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = LogSoftmax<axis=1>(x) }
