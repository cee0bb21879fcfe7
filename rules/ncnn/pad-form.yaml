id: ncnn/pad-form
title: Pad has a form that PyTorch does not export
ops: [Pad]
effect: load
says: not exists or registered
why: pnnx's pattern wants a written mode and constant amounts for every axis.
remedy: Write the mode, and pad by amounts that are not negative.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_pad.cpp
cases:
  - title: No mode
    when: not has("mode")
    message: Pad leaves its mode to the default
    fix: explicit-attributes
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { y = Pad(x, p) }
      good: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { y = Pad<mode="constant">(x, p) }
  - title: An input of axes
    when: given(3)
    message: Pad has an input of axes
    fix: plain-pad
    examples:
      opset: 18
      bad: |
        (float[1,4,6,6] x) => (y) <int64[2] p = {1, 1}, int64[1] a = {2}> { y = Pad<mode="constant">(x, p, , a) }
      good: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { y = Pad<mode="constant">(x, p) }
  - title: Cropping
    when: const(1) and any(p < 0 for p in pads)
    message: Pad has negative amounts
    fix: pad-to-concat
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, -1, 1, 0, 0, 1, 1}> { y = Pad<mode="constant">(x, p) }
      good: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { y = Pad<mode="constant">(x, p) }
