id: barracuda/broadcast-above-4d
title: Operands of different ranks meet above rank 4
versions: ">=3"
ops: [Add, Sub, Mul, Div, Pow, Min, Max, Sum, Mean, Greater, Less, LessOrEqual, Equal, And, Or, Xor]
when: n_in > 1 and max(rank(0), rank(1)) > 4 and rank(0) != rank(1) and spread(0 if rank(0) < rank(1) else 1) > 0
effect: wrong
severity: warning
why: >-
  The smaller operand is lined up with the larger only up to rank 4. This follows from the code and has not been
  observed.
remedy: Give both the same rank.
fix: align-ranks
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/CorrectForBroadcast.cs
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) <float[6] c> { y = Add(x, c) }
  good: |
    (float[1,2,3,4,6] x) => (y) <float[1,1,1,1,6] c> { y = Add(x, c) }
