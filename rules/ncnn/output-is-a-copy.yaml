id: ncnn/output-is-a-copy
title: An output is only a copy of another tensor
ops: [Identity, Dropout]
when: graph_output and not parent
effect: [crash, load]
why: >-
  pnnx removes the node, and gives the output the name of the tensor that it copied. Its later passes fail on a name that
  is also an input, or that two outputs have.
remedy: Drop that output, and use the other tensor in its place.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_onnx/eliminate_noop.cpp (eliminate_noop)
cases:
  - title: Of an input
    when: copies_an_input
    message: This output is an input of the model, unchanged
    examples:
      bad: |
        (float[1,4] x) => (y) { y = Identity(x) }
      good: |
        (float[1,4] x) => (y) { t = Relu(x)  y = Identity(t) }
  - title: Of another output
    when: repeats_an_output
    message: This output is the same tensor as another
    examples:
      bad: |
        (float[1,4] x) => (y, z) { t = Relu(x)  y = Identity(t)  z = Identity(t) }
      good: |
        (float[1,4] x) => (y, z) { t = Relu(x)  y = Identity(t)  z = Neg(t) }
