id: openvino/split-uneven
title: Split has a last part that is smaller
ops: [Split]
when: not given(1) and not has("split") and shape(0)[axis] % n_out != 0
effect: [load, run]
why: >-
  Opset 18 allows an axis that the parts do not divide, and the importer does not. From 2025.3 it does where it
  knows the size.
remedy: Give the sizes of the parts.
fix: split-to-slices
source: https://github.com/openvinotoolkit/openvino/blob/01ff867608ba/src/frontends/onnx/frontend/src/op/split.cpp (split)
cases:
  - title: At any size
    versions: "<2025.3"
    examples:
      opset: 18
      bad: |
        (float[2,7] x) => (y, z) { y, z = Split<axis=1, num_outputs=2>(x) }
      good: |
        (float[2,8] x) => (y, z) { y, z = Split<axis=1, num_outputs=2>(x) }
  - title: Along a dynamic axis
    versions: ">=2025.3"
    when: axis in dynamic(0)
    effect: run
    says: num_splits
    examples:
      opset: 18
      bad: |
        (float[2,W] x) => (y, z, u) { y, z, u = Split<axis=1, num_outputs=3>(x) }
      good: |
        (float[N,7] x) => (y, z) { y, z = Split<axis=1, num_outputs=2>(x) }
