id: opencv/sparse-initializer
title: A weight is stored as a sparse tensor
when: any(sparse(i) for i in inputs)
even_if_folded: true
effect: load
why: The importer reads dense initializers only, and takes the name for a missing input.
remedy: Store the weight as a dense tensor.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L411 (ONNXImporter::getGraphTensors)
examples:
  sparse_weights: true
  bad: |
    (float[4,6] x) => (y) <float[4,6] w> { y = Add(x, w) }
  good: |
    (float[4,6] x) => (y) { y = Add(x, x) }
