id: tensorrt/loop-input-undefined
title: A Loop's body reads a counter or a condition that the loop was not given
ops: [Loop]
when: (lacks_trip_count and body_reads("body", 0)) or (not given(1) and body_reads("body", 1))
effect: load
says: not registered
why: >-
  The parser defines the body's counter only for a loop with a trip count, and its condition only for a loop with one.
  From 8.5, a count of 2^31 - 1 or more, which exporters write for `while`, is taken for none.
remedy: Give the loop both a condition and a smaller trip count.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Loop)
examples:
  bad: |
    (float[6] x) => (float[6] y) <int64 n = {2}> {
      y = Loop(n, , x) <body = b (int64 i, bool c, float[6] v) => (bool d, float[6] w) { d = Identity(c)  w = Neg(v) }>
    }
  good: |
    (float[6] x) => (float[6] y) <int64 n = {2}, bool t = {1}> {
      y = Loop(n, t, x) <body = b (int64 i, bool c, float[6] v) => (bool d, float[6] w) { d = Identity(c)  w = Neg(v) }>
    }
