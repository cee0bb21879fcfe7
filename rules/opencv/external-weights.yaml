id: opencv/external-weights
title: The weights are in a separate file
versions: <5
scope: storage
when: external_tensors > 0
effect: crash
message: The weights are in a separate file{", and too large to embed" if model_bytes > 2147483647 else ""}
why: >-
  The importer sees tensors with no data, and divides by their size or fails a check on their shape. PyTorch's dynamo
  exporter writes such a file by default.
remedy: Export with external_data=False. That is only possible under 2 GB; a larger model needs OpenCV 5.
fix: embed-weights
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L1704 (getMatFromTensor)
examples:
  external_weights: true
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv<kernel_shape=[3,3]>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) { y = Relu(x) }
