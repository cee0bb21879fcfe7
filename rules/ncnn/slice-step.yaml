id: ncnn/slice-step
title: Slice skips or reverses elements
ops: [Slice]
when: >-
  given(4) and any(step != 1 for step in value(4)) and not flips
  and (out_shape != shape(0) or any(value(4)[k] < 0 and shape(0)[axes(3)[k]] > 1 for k in range(size(4))))
effect: {"<20261020": wrong, ">=20261020": [load, wrong]}
why: >-
  ncnn's Crop has no step. Before 20261020, pnnx drops it in silence. It also drops any Slice that keeps the shape,
  unless that has the bounds of PyTorch's flip.
remedy: Reshape so that the step is an axis, and select on that.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/convert_Tensor_slice.cpp
examples:
  bad: |
    (float[1,4,6,8] x) => (y) <int64[1] b = {0}, int64[1] e = {8}, int64[1] a = {3}, int64[1] s = {2}> { t = Slice(x, b,
      e, a, s)  y = Relu(t) }
  good: |
    (float[1,4,6,8] x) => (y) <int64[1] b = {0}, int64[1] e = {4}, int64[1] a = {3}, int64[1] s = {1}> { t = Slice(x, b,
      e, a, s)  y = Relu(t) }
