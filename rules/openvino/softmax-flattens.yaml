id: openvino/softmax-flattens
title: Softmax of opset 11 or 12 is taken for that of 13
versions: "<2026.5"
ops: [Softmax]
when: opset in [11, 12] and prod(shape(0)[axis + 1:]) > 1
effect: wrong
why: Before opset 13, Softmax normalises over its axis and all that follow. The importer takes the one axis.
remedy: Export at opset 13.
fix: softmax-in-2d
source: https://github.com/openvinotoolkit/openvino/blob/011d024a2957/src/frontends/onnx/frontend/src/op/softmax.cpp (softmax)
examples:
  opset: 11
  bad: |
    (float[1,3,4,6] x) => (y) { y = Softmax<axis=1>(x) }
  good: |
    (float[1,3,4,6] x) => (y) { y = Softmax<axis=3>(x) }
