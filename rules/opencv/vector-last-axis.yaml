id: opencv/vector-last-axis
title: A negative axis of a vector points at the added column
versions: <5
ops: [ArgMax, ArgMin, Concat, CumSum, Gather, Softmax, LogSoftmax, ReduceMean, ReduceSum, ReduceMax, ReduceMin,
  ReduceL2, TopK, Tile, Split]
when: |
  rank(0) == 1 and (
    True if op in ["TopK", "Tile"]
    else known(value(1)) and value(1) == [-1] if op == "CumSum"
    else axes == [-1] or before("4.8") if op[:6] == "Reduce"
    else attr("axis") == -1 and (op != "Split" or before("4.8"))
  )
effect: wrong
why: A 4.x Mat has at least two axes, so axis -1 of a vector is the column of size 1 that was added.
remedy: Count the axis from the front.
fix: [explicit-attributes, softmax-in-2d, reduce-to-matmul]
source: survey
examples:
  bad: |
    (float[6] x) => (y) { y = Softmax<axis=-1>(x) }
  good: |
    (float[6] x) => (y) { y = Softmax<axis=0>(x) }
