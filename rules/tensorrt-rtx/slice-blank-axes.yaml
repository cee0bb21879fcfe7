id: tensorrt-rtx/slice-blank-axes
title: Slice has a blank axes input
ops: [Slice]
when: blank(3) and size(1) != rank(0)
effect: load
why: The parser takes the blank for all the axes, and expects a start for each.
remedy: Name the axes.
fix: plain-slice
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Slice)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] s = {1}> { y = Slice(x, a, b, , s) }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] s = {1}> { y = Slice(x, a, b, s, s) }
