id: ncnn/constant-output
title: An output does not depend on the values of the inputs
when: not parent and folded and any(graph_output(k) for k in range(n_out))
even_if_folded: true
effect: [load, crash, wrong]
message: This output follows from constants and shapes alone
why: >-
  pnnx folds such nodes only where a layer reads their result. One that gives an output stays as it is, or becomes an
  output that no node computes.
remedy: Drop that output, and compute it in host code.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_onnx/fold_constants.cpp (fold_constants)
examples:
  bad: |
    (float[2,4,6] x) => (y) <int64 k = {2}> { s = Shape(x)  y = Mul(s, k) }
  good: |
    (float[2,4,6] x) => (y) { s = Shape(x)  r = Relu(x)  y = Reshape(r, s) }
