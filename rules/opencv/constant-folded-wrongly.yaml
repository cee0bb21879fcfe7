id: opencv/constant-folded-wrongly
title: The importer fails to fold a constant
versions: <5
when: |
  all_const and inputs != [] and (
    (unary and since("4.7") and op != "Dropout" and (rank(0) == 0 or not floating(0)))
    or (op == "Transpose" and not has("perm"))
    or (op in ["Add", "Sub", "Mul", "Div"] and before("4.7") and rank(0) == 1 and producer(0) == "Gather")
    or (op == "Gather" and column(1) and rank(0) > 1 and since("4.10"))
  )
even_if_folded: true
effect: load
message: "{op} of a constant is folded wrongly"
why: >-
  Folding runs the ordinary layer on a constant. That fails for a function of a scalar, a Transpose without perm, and
  a lookup by computed positions.
remedy: Export with constant folding, or store the result.
fix: fold-constants
source: survey
examples:
  bad: |
    (float[4,6] x) => (y) <float c = {2}> {
      s = Sqrt(c)
      y = Mul(x, s)
    }
  good: |
    (float[4,6] x) => (y) <float c = {2}> { y = Mul(x, c) }
