id: tensorrt/loop-scan-output
title: A Loop collects values, and its number of turns is not given beforehand
ops: [Loop]
when: n_out > n_in - 2
effect: [load, wrong]
why: >-
  A scan output gets as many rows as the trip count. Without one, 10.15 refuses the loop, and 10.2 and earlier give it
  1024 rows.
remedy: Give the loop a trip count, and no condition that can end it sooner.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Loop)
cases:
  - title: There is no trip count
    when: lacks_trip_count
    examples:
      bad: |
        (float[6] x) => (float[A,6] y) <bool go = {1}> {
          y = Loop(, go) <body = b (int64 i, bool c) => (bool d, float[6] w) { d = Not(c)  w = Neg(x) }>
        }
      good: |
        (float[6] x) => (float[A,6] y) <int64 n = {2}, bool go = {1}> {
          y = Loop(n, go) <body = b (int64 i, bool c) => (bool d, float[6] w) { d = Identity(c)  w = Neg(x) }>
        }
  - title: A condition may end the loop sooner
    when: given(1) and not foldable(1)
    effect: wrong
    severity: warning
    message: A Loop's scan output keeps the length of the trip count if the condition ends the loop sooner
    examples:
      bad: |
        (float[6] x, bool go) => (float[A,6] y) <int64 n = {2}> {
          y = Loop(n, go) <body = b (int64 i, bool c) => (bool d, float[6] w) { d = Not(c)  w = Neg(x) }>
        }
      good: |
        (float[6] x) => (float[A,6] y) <int64 n = {2}, bool go = {1}> {
          y = Loop(n, go) <body = b (int64 i, bool c) => (bool d, float[6] w) { d = Identity(c)  w = Neg(x) }>
        }
