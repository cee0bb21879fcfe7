id: barracuda/channels-last
title: Unity takes and returns tensors with channels last
versions: ">=0.3"
scope: model
when: any(known(rank_of(name)) and rank_of(name) > 2 for name in model_inputs + model_outputs)
effect: usage
severity: note
why: >-
  Barracuda keeps every tensor as NHWC float32: N,C becomes (N,1,1,C) and N,C,W becomes (N,1,W,C). A model that is
  channels-last already, with transposes around its convolutions, keeps its order. Names from tf2onnx lose their ":0".
remedy: Feed an N,C,H,W input as (N,H,W,C), and read the outputs the same way.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWCPass.cs
cases:
  - title: From 3.0, where the layout of each input and output is worked out
    versions: ">=3"
    message: Unity's tensors are NHWC. In their terms, {interface_axes}
    remedy: >-
      Put each ONNX axis on the axis that its letter names. For NCHW, feed or read (N,H,W,C); for NHWC, keep the order.
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) { y = Relu(x) }
      good: |
        (float[4,6] x) => (y) { y = Relu(x) }
  - title: Before 3.0
    versions: <3
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) { y = Relu(x) }
      good: |
        (float[4,6] x) => (y) { y = Relu(x) }
