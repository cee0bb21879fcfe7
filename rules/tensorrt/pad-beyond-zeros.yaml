id: tensorrt/pad-beyond-zeros
title: Pad does more than add zeros to two axes
versions: <8.2
ops: [Pad]
when: not computed(1) and any(p != 0 for p in pads)
effect: load
why: The padding layer of 8.0 adds zeros, along at most two axes.
remedy: Concatenate the border, or use JetPack 4.6.1 or later.
source: https://github.com/onnx/onnx-tensorrt/blob/8.0-GA/builtin_op_importers.cpp (Pad)
cases:
  - title: Another mode
    when: attr("mode") != "constant"
    fix: pad-to-gather
    examples:
      bad: |
        (float[4,6] x) => (y) <int64[4] p = {0,1,0,1}> { y = Pad<mode="reflect">(x, p) }
      good: |
        (float[4,6] x) => (y) <int64[4] p = {0,1,0,1}> { y = Pad(x, p) }
  - title: Another value, or three axes
    when: >-
      (value(2)[0] if given(2) else attr("value", 0)) != 0
      or len([k for k in range(len(pads) // 2) if pads[k::len(pads) // 2] != [0, 0]]) > 2
    fix: pad-to-concat
    examples:
      bad: |
        (float[4,6] x) => (y) <int64[4] p = {0,1,0,1}, float v = {1}> { y = Pad(x, p, v) }
      good: |
        (float[4,6] x) => (y) <int64[4] p = {0,1,0,1}, float v = {0}> { y = Pad(x, p, v) }
