id: barracuda/broadcast-above-4d
title: Operands of different ranks meet above rank 4
versions: ">=3"
ops: [Add, Sub, Mul, Div, Pow, Min, Max, Sum, Mean, Greater, Less, LessOrEqual, Equal, And, Or, Xor, Where]
when: |
  out_rank > 4 and any(0 < rank(i) < out_rank and prod(unaligned_axes(i)) > 1 for i in inputs)
  and not merged_with_neighbour
effect: wrong
why: The smaller operand is lined up with the larger only up to rank 4.
remedy: Give both the same rank.
fix: align-ranks
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/CorrectForBroadcast.cs
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) <float[6] c> { y = Add(x, c) }
  good: |
    (float[1,2,3,4,6] x) => (y) <float[1,1,1,1,6] c> { y = Add(x, c) }
