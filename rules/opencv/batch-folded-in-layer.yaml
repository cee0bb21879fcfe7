id: opencv/batch-folded-in-layer
title: A layer has the batch size 1 built in
versions: <5
ops: [Flatten, Squeeze, Unsqueeze, Gather, DepthToSpace, SpaceToDepth, ReduceMean, ReduceSum, ReduceMax, ReduceMin,
  InstanceNormalization, Einsum, LSTM, GRU]
when: dynamic(0) != [] and (open_image or shape(0) != first_shape(0))
effect: [wrong, run]
message: "{op} has the input size built in"
why: >-
  The importer works out the sizes of these layers while loading, with a dynamic first axis as 1. Where it uses a
  Reshape for that, a larger batch becomes an extra axis.
remedy: Feed one sample at a time and say so with --dim, or export at a fixed size.
fix: [to-reshape, plain-gather, keep-dims, decompose, reduce-to-matmul]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L860 (ONNXImporter::populateNet)
cases:
  - title: Flatten merges the batch with the rest
    versions: ">=4.5.5"
    ops: [Flatten]
    when: axis == 0
    effect: [wrong, load]
    examples:
      bad: |
        (float[N,4,6] x) => (y) { y = Flatten<axis=0>(x) }
      good: |
        (float[2,4,6] x) => (y) { y = Flatten<axis=0>(x) }
  - title: Squeeze comes before a node that counts axes
    ops: [Squeeze]
    when: counts_axes and (axes == [] or min(positive_axes) > 0)
    examples:
      bad: |
        (float[N,1,4,6] x) => (y) <int64[1] a = {1}> {
          s = Squeeze(x, a)
          y = Transpose<perm=[0,2,1]>(s)
        }
      good: |
        (float[2,1,4,6] x) => (y) <int64[1] a = {1}> {
          s = Squeeze(x, a)
          y = Transpose<perm=[0,2,1]>(s)
        }
  - title: Gather drops an axis before a node that counts axes
    versions: <4.7
    ops: [Gather]
    when: counts_axes and rank(1) == 0
    examples:
      bad: |
        (float[N,3,4,6] x) => (y) <int64 i = {1}> {
          g = Gather<axis=1>(x, i)
          y = Transpose<perm=[0,2,1]>(g)
        }
      good: |
        (float[2,3,4,6] x) => (y) <int64 i = {1}> {
          g = Gather<axis=1>(x, i)
          y = Transpose<perm=[0,2,1]>(g)
        }
  - title: Pixels move between space and depth
    versions: <4.11
    ops: [DepthToSpace, SpaceToDepth]
    effect: [run, load, wrong]
    examples:
      bad: |
        (float[N,8,2,3] x) => (y) { y = DepthToSpace<blocksize=2>(x) }
      good: |
        (float[2,8,2,3] x) => (y) { y = DepthToSpace<blocksize=2>(x) }
  - title: InstanceNormalization is built for one sample
    versions: <4.9
    ops: [InstanceNormalization]
    examples:
      bad: |
        (float[1,4,H,W] x) => (y) <float[4] c> { y = InstanceNormalization<epsilon=0.00001>(x, c, c) }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] c> { y = InstanceNormalization<epsilon=0.00001>(x, c, c) }
  - title: A recurrent layer has a dynamic batch
    ops: [LSTM, GRU]
    when: 1 in dynamic(0)
    effect: [load, run, wrong]
    examples:
      bad: |
        (float[5,N,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b> {
          g = LSTM<hidden_size=3>(x, w, r, b)
          y = Relu(g)
        }
      good: |
        (float[5,1,4] x) => (y) <float[1,12,4] w, float[1,12,3] r, float[1,24] b> {
          g = LSTM<hidden_size=3>(x, w, r, b)
          y = Relu(g)
        }
  - title: Einsum keeps the sizes that it was loaded with
    ops: [Einsum]
    effect: [run, wrong]
    examples:
      bad: |
        (float[N,4,6] x) => (y) <float[6,5] w> { y = Einsum<equation="bij,jk->bik">(x, w) }
      good: |
        (float[2,4,6] x) => (y) <float[6,5] w> { y = Einsum<equation="bij,jk->bik">(x, w) }
  - title: A reduction runs over the batch
    ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin]
    when: 0 in positive_axes and 0 in dynamic(0)
    examples:
      bad: |
        (float[N,3,4,6] x) => (y) { y = ReduceMean<axes=[0], keepdims=1>(x) }
      good: |
        (float[2,3,4,6] x) => (y) { y = ReduceMean<axes=[0], keepdims=1>(x) }
  - title: A reduction covers every axis, or an image of dynamic size
    versions: <4.8
    ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin]
    when: open_image or (axes == [] and since("4.6"))
    examples:
      bad: |
        (float[N,3,4,6] x) => (y) { y = ReduceMean<keepdims=1>(x) }
      good: |
        (float[2,3,4,6] x) => (y) { y = ReduceMean<keepdims=1>(x) }
  - title: A reduction drops an axis before a node that counts axes
    versions: <4.7
    ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin]
    when: attr("keepdims") == 0 and counts_axes
    examples:
      bad: |
        (float[N,3,4,6] x) => (y) {
          m = ReduceMean<axes=[3], keepdims=0>(x)
          y = Transpose<perm=[0,2,1]>(m)
        }
      good: |
        (float[2,3,4,6] x) => (y) {
          m = ReduceMean<axes=[3], keepdims=0>(x)
          y = Transpose<perm=[0,2,1]>(m)
        }
  - title: Unsqueeze, before a layer that counts axes
    ops: [Unsqueeze]
    when: |
      0 in dynamic(0) and not tracks_dynamic_shapes
      and any(c in ["Transpose", "Conv"] or (c == "Concat" and c.attr("axis") > 0) for c in consumers)
    effect: [run, wrong]
    source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2292 (ONNXImporter::parseUnsqueeze)
    examples:
      bad: |
        (float[N,4,10] x) => (y) <int64[1] axes = {1}> {
          u = Unsqueeze(x, axes)
          y = Transpose<perm=[0,2,1,3]>(u)
        }
      good: |
        (float[2,4,10] x) => (y) <int64[1] axes = {1}> {
          u = Unsqueeze(x, axes)
          y = Transpose<perm=[0,2,1,3]>(u)
        }
