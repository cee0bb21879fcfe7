id: tensorrt/needs-profile
title: Dynamic inputs need an optimization profile
scope: model
when: open_axes or shape_tensor_inputs
effect: usage
why: >-
  The builder wants the smallest, usual and largest size of every dynamic input, and the engine refuses sizes outside
  that range.
remedy: Build with `{trtexec}`.{profile_advice}
source: https://docs.nvidia.com/deeplearning/tensorrt/latest/_static/python-api/infer/Core/OptimizationProfile.html
examples:
  bad: |
    (float[N,6] x) => (y) { y = Relu(x) }
  good: |
    (float[1,6] x) => (y) { y = Relu(x) }
