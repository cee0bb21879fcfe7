id: opencv/pow-then-scalar
title: Pow is fused with the scalar arithmetic after it
versions: <4.7
ops: [Pow]
when: >-
  const(1) and size(1) == 1 and len(consumers) == 1 and consumers[0] in ["Mul", "Add", "Div"] and
  any(consumers[0].const(i) and consumers[0].size(i) == 1 for i in [0, 1])
effect: wrong
why: Both become Power layers, and the fusion applies the scale before the power.
remedy: Square with Mul(x, x).
fix: pow-to-mul
source: https://github.com/opencv/opencv/issues/22649
examples:
  bad: |
    (float[4,6] x) => (y) <float two = {2}, float half = {0.5}> {
      p = Pow(x, two)
      y = Mul(p, half)
    }
  good: |
    (float[4,6] x) => (y) <float two = {2}, float half = {0.5}> {
      p = Mul(x, x)
      y = Mul(p, half)
    }
