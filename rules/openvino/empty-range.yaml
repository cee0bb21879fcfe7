id: openvino/empty-range
title: A Range that should be empty is not
ops: [Range]
when: >-
  (sized(0) or sized(1)) and known(value(0)) and known(value(1)) and known(value(2))
  and (value(1)[0] - value(0)[0]) * value(2)[0] < 0
effect: [wrong, run]
why: The result has as many elements as there are steps between the start and the limit, whichever way they point.
remedy: Raise the limit to the start with Max.
source: https://github.com/openvinotoolkit/openvino/blob/00262eae2491/src/plugins/intel_cpu/src/nodes/range.cpp (Range::getWorkAmount)
examples:
  bad: |
    (float[N] x) => (int64[?] y) <int64 a = {40}, int64 d = {1}> { s = Shape(x)  n = Squeeze(s)  y = Range(a, n, d) }
  good: |
    (float[N] x) => (int64[?] y) <int64 a = {0}, int64 d = {1}> { s = Shape(x)  n = Squeeze(s)  y = Range(a, n, d) }
