id: opencv/gather-shared-index
title: Two Gathers share a scalar index
versions: ">=4.7,<4.9"
ops: [Gather]
when: >-
  literal(1) and rank(1) == 0 and not const(0) and any(n == "Gather" and not n.const(0) for n in earlier_readers(1))
effect: [wrong, load]
why: The first Gather converts the constant, and the second no longer knows that it is a scalar, so it keeps the axis.
remedy: Give each Gather its own index.
fix: own-constants
source: https://github.com/opencv/opencv/pull/24334
examples:
  bad: |
    (float[2,4,6] x) => (y) <int64 i = {0}> {
      a = Gather<axis=1>(x, i)
      b = Gather<axis=2>(x, i)
      y = Concat<axis=1>(a, b)
    }
  good: |
    (float[2,4,6] x) => (y) <int64 i = {0}, int64 j = {0}> {
      a = Gather<axis=1>(x, i)
      b = Gather<axis=2>(x, j)
      y = Concat<axis=1>(a, b)
    }
