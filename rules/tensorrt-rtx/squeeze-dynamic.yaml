id: tensorrt-rtx/squeeze-dynamic
title: Squeeze has no axes and a dynamic input
versions: <1.7
ops: [Squeeze]
when: not has("axes") and not given(1) and dynamic(0) != []
effect: load
why: The rank of the result would depend on the sizes.
remedy: Name the axes.
source: survey
examples:
  bad: |
    (float[N,1,6] x) => (float[A,B] y) { y = Squeeze(x) }
  good: |
    (float[2,1,6] x) => (float[A,B] y) { y = Squeeze(x) }
