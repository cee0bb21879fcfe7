id: openvino/pad-form
title: Pad has a form of opset 18 or 19
ops: [Pad]
effect: load
why: The importer is that of opset 11, which has no axes and no wrapping.
remedy: Give amounts for every axis, and wrap with Slice and Concat.
source: https://github.com/openvinotoolkit/openvino/blob/0c0d9828fa7b/src/frontends/onnx/frontend/src/op/pad.cpp (pad, get_pad_mode)
cases:
  - title: An input of axes
    versions: "<2026.0"
    when: given(3) and len(value(3)) < rank(0)
    effect: [load, run]
    fix: plain-pad
    examples:
      opset: 18
      bad: |
        (float[1,4,6,6] x) => (y) <int64[2] p = {1, 1}, int64[1] a = {2}> { y = Pad(x, p, , a) }
      good: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, 1, 0, 0, 0, 1, 0}> { y = Pad(x, p) }
  - title: Wrapping
    when: attr("mode") == "wrap"
    says: Unsupported padding mode
    fix: pad-to-gather
    examples:
      opset: 19
      bad: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, 1, 0, 0, 0, 1, 0}> { y = Pad<mode="wrap">(x, p) }
      good: |
        (float[1,4,6,6] x) => (y) <int64[8] p = {0, 0, 1, 0, 0, 0, 1, 0}> { y = Pad<mode="edge">(x, p) }
