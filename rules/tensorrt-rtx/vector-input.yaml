id: tensorrt-rtx/vector-input
title: Softmax or ArgMax has a vector
ops: [Softmax, LogSoftmax, ArgMax, ArgMin]
when: rank(0) == 1
effect: load
why: These layers need at least two axes.
remedy: Add a unit axis in front.
fix: softmax-in-2d
source: survey
examples:
  bad: |
    (float[6] x) => (y) { y = Softmax(x) }
  good: |
    (float[4,6] x) => (y) { y = Softmax(x) }
