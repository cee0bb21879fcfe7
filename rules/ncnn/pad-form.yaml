id: ncnn/pad-form
title: Pad has a form that PyTorch does not export
ops: [Pad]
effect: load
why: >-
  pnnx's pattern wants a written mode and constant amounts for every axis. The layer pads three axes, and cannot wrap.
remedy: Write the mode, and pad by amounts that are not negative.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_pad.cpp
cases:
  - title: No mode
    when: not has("mode")
    says: not exists or registered
    message: Pad leaves its mode to the default
    fix: explicit-attributes
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { y = Pad(x, p) }
      good: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { y = Pad<mode="constant">(x, p) }
  - title: An input of axes
    when: given(3)
    says: not exists or registered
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
    says: not exists or registered
    message: Pad has negative amounts
    fix: pad-to-concat
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, -1, 1, 0, 0, 1, 1}> { y = Pad<mode="constant">(x, p) }
      good: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { y = Pad<mode="constant">(x, p) }
  - title: Wrapping
    when: attr("mode") == "wrap" and any(p > 0 for p in pads)
    effect: wrong
    message: Pad fills in zeros where it should wrap
    remedy: Wrap with Slice and Concat.
    fix: pad-to-gather
    source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/F_pad.cpp (F_pad_1)
    examples:
      opset: 19
      bad: |
        (float[1,3,4,4] x) => (y) <int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { y = Pad<mode="wrap">(x, p) }
      good: |
        (float[1,3,4,4] x) => (y) <int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { y = Pad<mode="edge">(x, p) }
  - title: An axis before the last three
    when: rank(0) > 3 and any(pads[k] + pads[k + rank(0)] > 0 for k in range(rank(0) - 3))
    effect: [wrong, run]
    message: Pad leaves all but the last three axes as they are
    remedy: Pad that axis with Concat.
    fix: pad-to-concat
    source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/F_pad.cpp (F_pad)
    examples:
      bad: |
        (float[2,3,4,4] x) => (y) <int64[8] p = {1, 0, 0, 0, 0, 0, 1, 0}> { y = Pad<mode="constant">(x, p) }
      good: |
        (float[1,3,4,4] x) => (y) <int64[8] p = {0, 1, 0, 0, 0, 1, 0, 0}> { y = Pad<mode="constant">(x, p) }
