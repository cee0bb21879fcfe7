id: barracuda/nonzero-unit-axes
title: NonZero reads a tensor with an axis of size 1
versions: ">=3"
ops: [NonZero]
when: 1 in shape(0)
effect: wrong
why: The manual says that such axes are lost from the result.
remedy: Squeeze them first.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Documentation~/SupportedOperators.md
examples:
  bad: |
    (float[1,6] x) => (y) { y = NonZero(x) }
  good: |
    (float[2,6] x) => (y) { y = NonZero(x) }
