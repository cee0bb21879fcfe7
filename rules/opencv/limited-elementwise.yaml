id: opencv/limited-elementwise
title: Max, Min, Pow or a comparison has operands that the old layers do not take
versions: <4.7
ops: [Max, Min, Pow, Sum, Equal, Greater, Less]
when: |
  n_in != 2 or rank(0) == 1 if op == "Sum" and n_in > 1
  else False if op == "Sum"
  else not (const(1) and size(1) == 1) if op == "Pow"
  else n_in == 1 or rank(0) == 1 or const(0) or const(1) or not (shape(0) == shape(1) or per_channel(smaller) and size(smaller) > 1 and shape(smaller)[0] == out_shape[0]) if op in ["Max", "Min"]
  else (const(0) or const(1)) and (out_shape[0] != 1 or integer(0) or (const(0) and op != "Equal"))
effect: load
why: >-
  Before 4.7 Pow takes one constant exponent, Max and Min take two computed tensors of one shape, and comparisons with
  a constant work on a batch of 1.
remedy: Use Relu for a bound, and multiplications for a power.
fix: [clip-to-relu, pow-to-mul, full-broadcast]
source: survey
examples:
  bad: |
    (float[4,6] x) => (y) <float c = {0.5}> { y = Max(x, c) }
  good: |
    (float[4,6] x) => (y) <float c = {0.5}> { y = Max(x, x) }
