id: tensorrt/slice-without-axes
title: Slice names no axes, and has fewer starts than axes
ops: [Slice]
when: n_in >= 3 and not given(3) and size(1) != rank(0) and not is_static_int32_slice
effect: load
says: misaligns|does not equal
why: Without axes, the parser expects a start for every axis of the input.
remedy: Name the axes.
fix: plain-slice
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}> { y = Slice(x, a, b) }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] k = {0}> { y = Slice(x, a, b, k) }
