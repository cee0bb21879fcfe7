id: openvino/computed-pad-value
title: Pad's value is computed while the model runs
ops: [Pad]
when: attr("mode") == "constant" and given(2) and not foldable(2)
effect: wrong
why: The CPU plugin copies the value when it prepares the layer for a shape, and keeps it for later runs.
remedy: Make the value a constant, or pad with Expand and Concat.
source: https://github.com/openvinotoolkit/openvino/blob/044eb8a2ffbb/src/plugins/intel_cpu/src/nodes/pad.cpp (Pad::prepareParams)
examples:
  bad: |
    (float[2,3] x, float v) => (y) <int64[4] p = {1, 1, 1, 1}> { y = Pad(x, p, v) }
  good: |
    (float[2,3] x) => (y) <int64[4] p = {1, 1, 1, 1}, float v = {2}> { y = Pad(x, p, v) }
