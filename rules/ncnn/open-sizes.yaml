id: ncnn/open-sizes
title: The model is converted for one size
scope: model
when: open_axes != []
effect: usage
severity: note
message: pnnx fixes the dynamic dimensions, so only {profile("min")} is checked
why: pnnx computes every shape from its inputshape argument, and stores the results as constants.
remedy: Name the sizes that you ship with --shape.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/load_onnx.cpp
examples:
  bad: |
    (float[N,4,6] x) => (y) { y = Relu(x) }
  good: |
    (float[1,4,6] x) => (y) { y = Relu(x) }
