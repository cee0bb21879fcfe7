id: ncnn/infinite-operand
title: Arithmetic has an infinite constant
ops: [Add, Sub, Mul, Div, Max, Min, Pow]
when: any(literal(i) and dtype(i) == "float32" and size(i) == 1 and abs(value(i)[0]) > 3.5e38 for i in inputs)
effect: crash
why: pnnx prints a scalar into an expression and parses it again. It takes `inf` for the name of a tensor that it lacks.
remedy: Use a large finite number.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/expand_expression.cpp (token_is_literal)
examples:
  bad: |
    (float[1,4] x) => (y) <float c = {-inf}> { y = Max(x, c) }
  good: |
    (float[1,4] x) => (y) <float c = {-1e30}> { y = Max(x, c) }
