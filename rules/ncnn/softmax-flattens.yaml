id: ncnn/softmax-flattens
title: Softmax before opset 13 is taken for that of 13
ops: [Softmax, LogSoftmax]
when: opset < 13 and prod(shape(0)[axis + 1:]) > 1
effect: wrong
why: Before opset 13, Softmax normalises over its axis and all that follow. pnnx takes the one axis.
remedy: Export at opset 13.
fix: softmax-in-2d
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_softmax.cpp (F_softmax_onnx)
examples:
  opset: 11
  bad: |
    (float[1,3,4,6] x) => (y) { y = Softmax<axis=1>(x) }
  good: |
    (float[1,3,4,6] x) => (y) { y = Softmax<axis=3>(x) }
