id: opencv/dynamic-batch
title: A dynamic batch is folded as 1
versions: <5
ops: [Reshape, Concat, Slice, Resize]
when: |
  (
    baked(1) and not const(0) and (-1 in value(1) or any(c not in ["Gemm"] for c in consumers)) if op == "Reshape"
    else any(baked(i) for i in inputs) and not all_const and op != "Resize"
  )
effect: [wrong, run]
message: "{op} has the batch size 1 built in"
why: >-
  The importer folds everything that is computed from Shape, and takes a dynamic first axis to be 1. The model is right
  for one sample and wrong, or fails, for more.
remedy: Feed one sample at a time and say so with --dim, or write Reshape targets with 0 and -1.
fix: constant-reshape
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2411 (ONNXImporter::parseShape)
examples:
  bad: |
    (float[N,4,7,8] x) => (y) <int64[1] a = {0}, int64[1] b = {1}, int64[1] m = {-1}> {
      s = Shape(x)
      n = Slice(s, a, b)
      t = Concat<axis=0>(n, m)
      y = Reshape(x, t)
    }
  good: |
    (float[N,4,7,8] x) => (y)
    <int64[1] a = {0}, int64[1] b = {1}, int64[1] m = {-1}, int64[2] t = {0,-1}> {
      y = Reshape(x, t)
    }
