id: opencv/maxpool-of-bytes
title: MaxPool reads 8-bit integers
versions: ">=5.0,<5.1"
ops: [MaxPool]
when: dtype(0) in ["int8", "uint8"] and (graph_input(0) or producer(0) == "Cast")
effect: run
says: unsupported data type
why: The layer has kernels for floats only.
remedy: Cast to float around the node.
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/maxpool_layer.cpp#L638 (MaxPoolLayerImpl::runOp)
examples:
  bad: |
    (uint8[1,4,6,6] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
  good: |
    (float[1,4,6,6] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
