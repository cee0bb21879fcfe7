id: opencv/vector-last-axis
title: A negative axis of a vector points at the added column
versions: <5
ops: [ArgMax, ArgMin, Concat, CumSum, Gather, Softmax, LogSoftmax, ReduceMean, ReduceSum, ReduceMax, ReduceMin,
  ReduceL2, TopK, Tile, Split]
when: rank(0) == 1
effect: wrong
why: A 4.x Mat has at least two axes, so axis -1 of a vector is the column of size 1 that was added.
remedy: Count the axis from the front.
fix: [explicit-attributes, softmax-in-2d, reduce-to-matmul]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/softmax_layer.cpp#L95 (SoftMaxLayerImpl::getMemoryShapes)
cases:
  - title: The axis attribute is -1
    ops: [ArgMax, ArgMin, Concat, Gather, Softmax, LogSoftmax, Split]
    when: attr("axis") == -1 and (op != "Split" or before("4.8"))
    effect: [wrong, run, load]
    examples:
      bad: |
        (float[6] x) => (y) { y = Softmax<axis=-1>(x) }
      good: |
        (float[6] x) => (y) { y = Softmax<axis=0>(x) }
  - title: The operator always counts from the end
    ops: [TopK, Tile]
    effect: [wrong, run, load]
    fix: []
    examples:
      bad: |
        (float[6] x) => (y) <int64[1] k = {2}> { y, z = TopK(x, k) }
      good: |
        (float[1,6] x) => (y) <int64[1] k = {2}> { y, z = TopK(x, k) }
  - title: CumSum runs along axis -1
    ops: [CumSum]
    when: known(value(1)) and value(1) == [-1]
    examples:
      bad: |
        (float[6] x) => (y) <int64 a = {-1}> { y = CumSum(x, a) }
      good: |
        (float[6] x) => (y) <int64 a = {0}> { y = CumSum(x, a) }
  - title: A reduction runs along axis -1, or before 4.8 along any
    ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin, ReduceL2]
    when: size(0) > 1 and (axes == [-1] if since("4.8") else held_as(0) != "vector")
    effect: [wrong, run]
    examples:
      bad: |
        (float[6] x) => (y) { y = ReduceMean<axes=[-1]>(x) }
      good: |
        (float[6] x) => (y) { y = ReduceMean<axes=[0]>(x) }
