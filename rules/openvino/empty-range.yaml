id: openvino/empty-range
title: A Range that should be empty is not
ops: [Range]
effect: [wrong, run]
why: The result has as many elements as there are steps between the start and the limit, whichever way they point.
remedy: Raise the limit to the start with Max.
source: https://github.com/openvinotoolkit/openvino/blob/00262eae2491/src/plugins/intel_cpu/src/nodes/range.cpp (Range::getWorkAmount)
cases:
  - title: The limit lies behind the start at these sizes
    when: >-
      (sized(0) or sized(1)) and known(value(0)) and known(value(1)) and known(value(2))
      and (value(1)[0] - value(0)[0]) * value(2)[0] < 0
    examples:
      bad: |
        (float[N] x) => (int64[?] y) <int64 a = {40}, int64 d = {1}> { s = Shape(x)  n = Squeeze(s)  y = Range(a, n, d) }
      good: |
        (float[N] x) => (int64[?] y) <int64 a = {0}, int64 d = {1}> { s = Shape(x)  n = Squeeze(s)  y = Range(a, n, d) }
  - title: Both ends depend on the inputs' values
    when: not foldable(0) and not foldable(1)
    severity: warning
    message: Range is not empty when its limit lies behind its start
    examples:
      bad: |
        (int64 a, int64 b) => (int64[?] y) <int64 d = {1}> { y = Range(a, b, d) }
      good: |
        (int64 b) => (int64[?] y) <int64 a = {0}, int64 d = {1}> { y = Range(a, b, d) }
