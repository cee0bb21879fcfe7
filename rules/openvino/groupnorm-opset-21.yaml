id: openvino/groupnorm-opset-21
title: GroupNormalization has a scale for each channel
versions: "<2026.2"
ops: [GroupNormalization]
when: opset >= 21 and attr("num_groups") != shape(0)[1]
effect: load
why: Opset 21 changed the scale from one for each group to one for each channel. The importer is that of opset 18.
remedy: Export at opset 17.
fix: decompose
source: https://github.com/openvinotoolkit/openvino/blob/07342134e764/src/frontends/onnx/frontend/src/op/group_normalization.cpp (group_normalization)
examples:
  opset: 21
  bad: |
    (float[1,4,3,3] x) => (float[1,4,3,3] y) <float[4] s, float[4] b> { y = GroupNormalization<num_groups=2>(x, s, b) }
  good: |
    (float[1,4,3,3] x) => (float[1,4,3,3] y) <float[4] s, float[4] b> { y = GroupNormalization<num_groups=4>(x, s, b) }
