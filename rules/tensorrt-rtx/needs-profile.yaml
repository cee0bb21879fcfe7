id: tensorrt-rtx/needs-profile
title: Dynamic inputs need an optimization profile
scope: model
when: open_axes or shape_tensor_inputs
effect: usage
why: >-
  The builder wants the smallest, usual and largest size of every dynamic input, and the engine refuses sizes outside
  that range.
remedy: Give the builder a profile from {bounds("min")} to {bounds("max")}.{profile_advice}
source: survey
examples:
  bad: |
    (float[N,6] x) => (y) { y = Relu(x) }
  good: |
    (float[1,6] x) => (y) { y = Relu(x) }
