id: tensorrt-rtx/vector-input
title: An operator has too few axes
ops: [Softmax, LogSoftmax, ArgMax, ArgMin, Hardmax, LpPool, ReduceSum, ReduceMean, ReduceMax, ReduceMin, ReduceProd,
  ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp, ReduceSumSquare]
effect: load
why: Softmax and searches need two axes, LpPool a window of two, and a reduction one axis.
remedy: Add a unit axis.
source: survey
cases:
  - title: Softmax of a vector
    ops: [Softmax, LogSoftmax]
    when: rank(0) == 1 and opset >= 13
    fix: softmax-in-2d
    examples:
      bad: |
        (float[6] x) => (y) { y = Softmax(x) }
      good: |
        (float[4,6] x) => (y) { y = Softmax(x) }
  - title: A search in a vector
    ops: [ArgMax, ArgMin, Hardmax]
    when: rank(0) == 1 and (op != "Hardmax" or opset >= 13)
    examples:
      bad: |
        (float[6] x) => (y) { y = Hardmax(x) }
      good: |
        (float[4,6] x) => (y) { y = Hardmax(x) }
  - title: LpPool along one axis
    ops: [LpPool]
    when: rank(0) == 3
    examples:
      bad: |
        (float[1,4,6] x) => (y) { y = LpPool<kernel_shape=[3]>(x) }
      good: |
        (float[1,4,6,6] x) => (y) { y = LpPool<kernel_shape=[3,3]>(x) }
  - title: A reduction of a scalar
    when: op[:6] == "Reduce" and rank(0) == 0 and not reduces_nothing
    examples:
      bad: |
        (float x) => (y) { y = ReduceMax(x) }
      good: |
        (float[4] x) => (y) { y = ReduceMax(x) }
