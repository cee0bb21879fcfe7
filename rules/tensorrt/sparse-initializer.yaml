id: tensorrt/sparse-initializer
title: A weight is stored as a sparse tensor
when: any(sparse(i) for i in inputs)
effect: load
why: The parser reads dense initializers only, and takes the name for a missing input.
remedy: Store the weight as a dense tensor.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/ModelImporter.cpp (parseGraph)
examples:
  sparse_weights: true
  bad: |
    (float[4,6] x) => (y) <float[4,6] w> { y = Add(x, w) }
  good: |
    (float[4,6] x) => (y) { y = Add(x, x) }
