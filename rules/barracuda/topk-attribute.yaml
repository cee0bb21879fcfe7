id: barracuda/topk-attribute
title: TopK has k as an attribute
versions: ">=2"
ops: [TopK]
when: n_in == 1
effect: run
why: The constant for k is stored under the wrong name.
remedy: Export at opset 10 or later.
fix: convert-opset
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  opset: 9
  bad: |
    (float[4,6] x) => (y, z) { y, z = TopK<k=2>(x) }
  good: |
    (float[4,6] x) => (y) { y = Relu(x) }
