id: opencv/batch-folded-in-layer
title: A layer has the batch size 1 built in
versions: <5
ops: [Flatten, Squeeze, Gather, DepthToSpace, SpaceToDepth, ReduceMean, ReduceSum, ReduceMax, ReduceMin,
  InstanceNormalization, Einsum, LSTM, GRU]
when: |
  dynamic(0) != [] and (shape(0) != first_shape(0) or open_image) and (
    axis == 0 if op == "Flatten"
    else counts_axes and (axes == [] or min(positive_axes) > 0) if op == "Squeeze"
    else before("4.7") and counts_axes and rank(1) == 0 if op == "Gather"
    else before("4.11") if "Space" in op
    else before("4.9") if op == "InstanceNormalization"
    else 1 in dynamic(0) if op in ["LSTM", "GRU"]
    else True if op == "Einsum"
    else (0 in positive_axes and 0 in dynamic(0)) or (before("4.8") and (axes == [] or open_image))
      or (before("4.7") and attr("keepdims") == 0 and counts_axes)
  )
effect: wrong
message: "{op} has the input size built in"
why: >-
  The importer works out the sizes of these layers while loading, with an open first axis as 1. Where it uses a
  Reshape for that, a larger batch becomes an extra axis.
remedy: Feed one sample at a time and say so with --dim, or export at a fixed size.
fix: [to-reshape, plain-gather, keep-dims, decompose, reduce-to-matmul]
source: survey
examples:
  bad: |
    (float[N,4,6] x) => (y) { y = Flatten<axis=0>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = Flatten<axis=0>(x) }
