id: tensorrt/vector-times-batch
title: MatMul multiplies a vector by a batch of matrices
ops: [MatMul]
when: rank(0) == 1 and rank(1) > 2 and (varies(1, 0) or prod(shape(1)[:-2]) != 1)
effect: [load, run, wrong]
why: The parser makes a row of the vector, and then removes the first axis of the product in place of the row's.
remedy: Unsqueeze the vector to a row, and squeeze the product.
fix: vector-as-row
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (MatMul)
examples:
  bad: |
    (float[4] x, float[2,4,3] w) => (y) { y = MatMul(x, w) }
  good: |
    (float[1,4] x, float[2,4,3] w) => (y) { y = MatMul(x, w) }
