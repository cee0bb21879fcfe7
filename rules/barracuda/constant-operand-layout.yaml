id: barracuda/constant-operand-layout
title: A constant operand is laid out for other axes than its partner's
versions: ">=0.3,<1.3"
ops: [Add, Sub, Mul, Div, Pow, Min, Max, Sum, Mean, Greater, Less, Equal, And, Or, Xor]
effect: wrong
message: >-
  {op} gets a constant of shape {shape(stored_operands[0])} on the wrong axes
why: >-
  The importer lays a constant out by its rank alone: C for rank 1, C,W for rank 2, and C,W,H for rank 3. That matches
  the other operand only for a constant without the batch axis, or one of rank 4. Where a case is a warning, it
  follows from the code and has not been observed.
remedy: Give the constant rank 4 beside an image, and otherwise one axis fewer than the other operand.
fix: constant-per-sample
source:
  - https://github.com/Unity-Technologies/barracuda-release/blob/release/1.0.4/Barracuda/Editor/ONNXLayout.cs
  - https://github.com/Unity-Technologies/barracuda-release/issues/127
cases:
  - title: A rank-3 constant meets a rank-3 tensor
    when: out_rank == 3 and any(rank(i) == 3 for i in stored_operands)
    examples:
      bad: |
        (float[1,10,2] x) => (y) <float[1,10,2] c> { y = Mul(x, c) }
      good: |
        (float[1,10,2] x) => (y) <float[10,2] c> { y = Mul(x, c) }
  - title: A rank-3 constant varies along the rows or columns of an image
    when: out_rank == 4 and any(rank(i) == 3 and shape(i)[1:] != [1, 1] for i in stored_operands)
    fix: align-ranks
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,7,8] c> { y = Mul(x, c) }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,1,1] c> { y = Mul(x, c) }
  - title: A vector or a matrix runs along the rows or columns of an image
    when: out_rank == 4 and any(rank(i) == 1 or (rank(i) == 2 and shape(i)[0] > 1) for i in stored_operands)
    severity: warning
    fix: align-ranks
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[8] c> { y = Mul(x, c) }
      good: |
        (float[1,4,7,8] x) => (y) <float[1,1,1,8] c> { y = Mul(x, c) }
  - title: A matrix meets a matrix, or a vector meets a rank-3 tensor
    when: any([rank(i), out_rank] in [[2, 2], [1, 3]] for i in stored_operands)
    severity: warning
    examples:
      bad: |
        (float[1,6] x) => (y) <float[1,6] c> { y = Mul(x, c) }
      good: |
        (float[1,6] x) => (y) <float[6] c> { y = Mul(x, c) }
