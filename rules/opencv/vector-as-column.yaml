id: opencv/vector-as-column
title: A vector is broadcast as a column
versions: <5
ops: [Add, Sub, Mul, Div, Pow, Max, Min, Sum, Mean, Mod, Equal, Greater, Less, GreaterOrEqual, LessOrEqual, Where]
when: |
  any(column(i) for i in inputs) and not all_const and (
    since("4.7") and any(literal(i) and size(i) > 1 for i in inputs) if out_rank == 1
    else since("4.7") or op not in ["Mul", "Div"] and out_rank > 2
  ) or (op in ["Max", "Min", "Sum"] and n_in > 1 and out_rank == 1 and since("4.7") and before("4.8"))
effect: run
why: >-
  A 4.x Mat has at least two axes, so a computed vector of n becomes n by 1 and lines up with the wrong axis. Only an
  initializer that goes straight into the node is exempt.
remedy: Reshape the vector to the rank of the other operand.
fix: [fold-constants, align-ranks]
source: survey
examples:
  bad: |
    (float[2,4,6] x) => (y) <float[6] c> {
      v = Identity(c)
      y = Add(x, v)
    }
  good: |
    (float[2,4,6] x) => (y) <float[6] c> { y = Add(x, c) }
