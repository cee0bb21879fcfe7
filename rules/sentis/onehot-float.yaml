id: sentis/onehot-float
title: OneHot has a depth or indices that are floats
ops: [OneHot]
when: floating(0) or floating(1)
effect: [load, run]
severity: warning
why: >-
  Both are read as integers: the depth while importing, and the indices when it runs. This follows from the code and
  has not been observed.
remedy: Cast them to int64.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Layers/Layer.Generator.cs (OneHot)
examples:
  bad: |
    (int64[4] x) => (float[4,3] y) <float d = {3}, float[2] v = {0,1}> { y = OneHot(x, d, v) }
  good: |
    (int64[4] x) => (float[4,3] y) <int64 d = {3}, float[2] v = {0,1}> { y = OneHot(x, d, v) }
