id: tensorrt/groupnorm-opset-21
title: GroupNormalization has one scale for each channel
versions: ">=8.6,<10.9"
ops: [GroupNormalization]
when: opset >= 21
effect: load
severity: warning
why: The changelog adds the form of opset 21 in 10.9.
remedy: Export at opset 18 to 20.
fix: decompose
source: https://github.com/NVIDIA/TensorRT/blob/v11.1/CHANGELOG.md
examples:
  opset: 21
  bad: |
    (float[1,4,7,8] x) => (float[1,4,7,8] y) <float[4] s> { y = GroupNormalization<num_groups=2>(x, s, s) }
  good: |
    (float[1,4,7,8] x) => (float[1,4,7,8] y) <float[4] s> { y = InstanceNormalization(x, s, s) }
