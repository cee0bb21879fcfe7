id: barracuda/gather-indices
title: Gather has negative indices, or a matrix of them
versions: ">=3"
ops: [Gather]
when: |
  const(1) and (rank(1) > 1 or any(v < 0 for v in value(1)))
  or not const(1) and settled(1) and known(value(1)) and any(v < 0 for v in value(1))
even_if_folded: true
effect: [wrong, run]
why: Negative indices do not wrap around, and constant indices are flattened.
remedy: Count from the front, with a vector of indices.
fix: [fold-constants, plain-gather]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] i = {-1}> { y = Gather(x, i) }
  good: |
    (float[4,6] x) => (y) <int64[1] i = {3}> { y = Gather(x, i) }
