id: opencv/reduce-as-pooling
title: A reduction does not map to a pooling layer
versions: <4.6
ops: [ReduceMean, ReduceSum, ReduceMax]
when: has("axes")
effect: load
why: 4.5 builds reductions from pooling, which covers the spatial axes or one axis of a larger tensor.
remedy: Use a matrix product.
fix: reduce-to-matmul
source: https://github.com/opencv/opencv/blob/4.5.5/modules/dnn/src/onnx/onnx_importer.cpp#L1006 (ONNXImporter::parseReduce)
cases:
  - title: The tensor has too few axes
    when: rank(0) < 3 or (rank(0) == 3 and positive_axes == [0])
    examples:
      bad: |
        (float[4,6] x) => (y) { y = ReduceMean<axes=[1]>(x) }
      good: |
        (float[2,4,6] x) => (y) { y = ReduceMean<axes=[1]>(x) }
  - title: Several axes are not the spatial ones
    when: len(axes) > 1 and positive_axes != range(2, rank(0))
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) { y = ReduceMean<axes=[1,2], keepdims=1>(x) }
      good: |
        (float[1,4,7,8] x) => (y) { y = ReduceMean<axes=[2,3], keepdims=1>(x) }
  - title: The batch is dynamic
    when: larger_batch and 0 in dynamic(0) and positive_axes == [2 if rank(0) == 3 else 1]
    effect: run
    examples:
      bad: |
        (float[N,4,6] x) => (y) { y = ReduceMean<axes=[2], keepdims=1>(x) }
      good: |
        (float[2,4,6] x) => (y) { y = ReduceMean<axes=[2], keepdims=1>(x) }
