id: tensorrt/global-lp-pool-sign
title: GlobalLpPool of an odd order keeps the signs
unverified: ">=10.16"
ops: [GlobalLpPool]
when: attr("p") % 2 == 1 and producer(0) not in ["Abs", "Relu", "Sigmoid", "Softmax", "Exp"]
effect: wrong
severity: warning
why: The parser sums the powers without taking absolute values, which is right only if no element is negative.
remedy: Put an Abs in front.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (GlobalLpPool)
examples:
  bad: |
    (float[1,2,4,4] x) => (y) { y = GlobalLpPool<p=1>(x) }
  good: |
    (float[1,2,4,4] x) => (y) { y = GlobalLpPool<p=2>(x) }
