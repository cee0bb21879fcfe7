id: ncnn/output-without-a-node
title: An output is an input or an initializer
scope: model
when: outputs_without_a_node != []
effect: [crash, load, run]
message: No node computes {outputs_without_a_node}
why: pnnx renames each output in the node that computes it, so nothing gives this one its new name.
remedy: Drop that output.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_onnx/canonicalize.cpp (canonicalize)
examples:
  bad: |
    (float[1,4] x) => (y, float[4] w) <float[4] w> { y = Add(x, w) }
  good: |
    (float[1,4] x) => (y) <float[4] w> { y = Add(x, w) }
