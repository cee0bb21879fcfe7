id: ncnn/one-element-weight
title: A weight has a single element
ops: [Concat, MatMul]
when: any(const(i) and size(i) == 1 for i in inputs) and floating(0)
effect: [load, crash, run]
message: pnnx takes the constant of this {op} for a number
why: pnnx turns a constant of one element into a plain number, and has no pass for these operators on numbers.
remedy: Use Mul in place of the MatMul, or Pad in place of the Concat.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_onnx.cpp (pass_onnx)
examples:
  bad: |
    (float[1,6] x) => (y) <float[1,1] w> { y = Concat<axis=1>(x, w) }
  good: |
    (float[1,6] x) => (y) <float[1,2] w> { y = Concat<axis=1>(x, w) }
