id: ncnn/slice-without-axes
title: Slice leaves its axes to the default
ops: [Slice]
when: not given(3) and not has("axes") and out_shape != shape(0)
effect: [crash, load, run]
why: pnnx's pattern wants the axes. ncnn then takes what is left for its own Slice layer, with no list of sizes.
remedy: Give the axes.
fix: plain-slice
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/Tensor_slice.cpp (Tensor_slice_onnx)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] b = {1}, int64[1] e = {3}> { y = Slice(x, b, e) }
  good: |
    (float[4,6] x) => (y) <int64[1] b = {1}, int64[1] e = {3}, int64[1] a = {0}> { y = Slice(x, b, e, a) }
