id: tensorrt/data-dependent-shape
title: The size of an output depends on the data
versions: ">=8.5"
ops: [NonZero, NonMaxSuppression]
when: "True"
effect: usage
severity: note
why: The engine learns the size only as it runs, so it cannot write into a buffer that was sized beforehand.
remedy: Give the execution context an output allocator for every output that follows from this node.
source: https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h
examples:
  bad: |
    (float[4,6] x) => (y) { y = NonZero(x) }
  good: |
    (float[4,6] x) => (y) { y = Relu(x) }
