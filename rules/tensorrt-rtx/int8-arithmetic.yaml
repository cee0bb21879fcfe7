id: tensorrt-rtx/int8-arithmetic
title: Clip or Mod works on int8
ops: [Clip, Mod]
when: dtype(0) == "int8"
effect: load
why: int8 exists only between quantisation nodes.
remedy: Cast to int32 around the node.
source: survey
examples:
  bad: |
    (int8[4] x) => (y) { y = Mod(x, x) }
  good: |
    (int32[4] x) => (y) { y = Mod(x, x) }
