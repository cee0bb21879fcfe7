id: opencv/limited-broadcasting
title: Arithmetic broadcasts only along channels
versions: <4.7
ops: [Add, Sub, Mul, Div]
when: |
  n_in == 2 and not any(const(i) and size(i) == 1 for i in [0, 1]) and (
    rank(0) == 1 and rank(1) == 1 and not (const(0) or const(1)) if shape(0) == shape(1) and op in ["Add", "Sub"]
    else (const(0) or const(1)) and (shape(0)[0] != 1 or rank(0) == 1) or rank(0) == 1 if shape(0) == shape(1)
    else shape(1 - smaller) != out_shape or const(1 - smaller) or (op == "Div" and const(0)) or (
      not (size(smaller) == prod(out_shape[1:]) and const(smaller) and out_shape[0] == 1
           or size(smaller) == out_shape[-1] and rank(smaller) == 1 and const(smaller)
           or long_axes(smaller) == [1] and (const(smaller) and out_shape[0] == 1 or not const(smaller) or rank(smaller) < out_rank))
      if op in ["Add", "Sub"]
      else long_axes(smaller) != [1] and not (out_shape[0] == 1 and size(smaller) == prod(out_shape)) if const(smaller)
      else size(smaller) == 1 or shape(0) != first_shape(0)
    )
  )
effect: run
why: >-
  Before 4.7 these operators are mapped to the Scale and Eltwise layers, which take equal shapes, a scalar, or one
  value for each channel.
remedy: Repeat the smaller operand up to the full shape.
fix: full-broadcast
source: survey
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[1,1,7,8] c> { y = Add(x, c) }
  good: |
    (float[1,4,7,8] x) => (y) <float[1,4,1,1] c> { y = Add(x, c) }
