id: opencv/batch-folded-in-layer
title: A layer has the batch size 1 built in
versions: <5
ops: [Flatten, DepthToSpace, SpaceToDepth, ReduceMean, ReduceSum, ReduceMax, ReduceMin, Einsum, LSTM]
when: |
  0 in dynamic(0) and larger_batch and (
    axis == 0 if op == "Flatten"
    else before("4.11") if "Space" in op
    else True if op == "Einsum"
    else op != "LSTM" and (0 in positive_axes or (axes == [] and before("4.8")))
  ) or (op == "LSTM" and 1 in dynamic(0) and open_image)
effect: wrong
message: "{op} has the batch size 1 built in"
why: The importer works out the sizes of these layers while loading, with an open first axis as 1.
remedy: Feed one sample at a time and say so with --dim.
fix: [to-reshape, decompose, reduce-to-matmul]
source: survey
examples:
  bad: |
    (float[N,4,6] x) => (y) { y = Flatten<axis=0>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = Flatten<axis=0>(x) }
