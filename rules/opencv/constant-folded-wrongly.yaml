id: opencv/constant-folded-wrongly
title: The importer fails to fold a constant
versions: <5
when: inputs != [] and all_const
even_if_folded: true
effect: load
message: "{op} of a constant is folded wrongly"
why: >-
  Folding runs the ordinary layer on a constant. That fails for a function of a scalar, a Transpose without perm, a
  lookup by computed positions, and a vector that meets a matrix.
remedy: Export with constant folding, or store the result.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L378 (runLayer)
cases:
  - title: A function of a scalar or of integers
    versions: ">=4.7"
    when: unary and op != "Dropout" and (rank(0) == 0 or not floating(0))
    examples:
      bad: |
        (float[4,6] x) => (y) <float c = {2}> {
          s = Sqrt(c)
          y = Mul(x, s)
        }
      good: |
        (float[4,6] x) => (y) <float c = {2}> { y = Mul(x, c) }
  - title: Transpose without perm
    when: op == "Transpose" and not has("perm")
    effect: [wrong, run, load]
    examples:
      bad: |
        (float[4,6] x) => (y) <float[6,6] w> {
          t = Transpose(w)
          y = MatMul(x, t)
        }
      good: |
        (float[4,6] x) => (y) <float[6,6] w> {
          t = Transpose<perm=[1,0]>(w)
          y = MatMul(x, t)
        }
  - title: A sum or difference with a gathered vector
    versions: <4.7
    when: op in ["Add", "Sub"] and rank(0) == 1 and producer(0) == "Gather"
    examples:
      bad: |
        (float[2,4,6] x) => (y) <int64[1] i = {1}, int64[1] two = {2}, int64[1] rest = {-1}> {
          s = Shape(x)
          g = Gather(s, i)
          n = Add(g, two)
          t = Concat<axis=0>(n, rest)
          y = Reshape(x, t)
        }
      good: |
        (float[2,4,6] x) => (y) <int64[1] i = {1}, int64[1] two = {2}, int64[1] rest = {-1}> {
          s = Shape(x)
          g = Gather(s, i)
          n = Mul(g, two)
          t = Concat<axis=0>(n, rest)
          y = Reshape(x, t)
        }
  - title: A lookup by a Range of positions
    versions: ">=4.10"
    when: op == "Gather" and from_range(1) and size(1) > 1 and rank(0) > 1
    examples:
      bad: |
        (float[4,6] x) => (y) <float[8,6] table, int64[4] p = {0,1,2,3}, int64 a = {0}, int64 b = {4}, int64 c = {1}> {
          i = Range(a, b, c)
          g = Gather(table, i)
          y = Add(x, g)
        }
      good: |
        (float[4,6] x) => (y) <float[8,6] table, int64[4] p = {0,1,2,3}, int64 a = {0}, int64 b = {4}, int64 c = {1}> {
          i = Range(a, b, c)
          g = Gather(table, p)
          y = Add(x, g)
        }
  - title: A sum or difference of different shapes
    versions: <4.7
    when: op in ["Add", "Sub"] and not same_shapes and prod(out_shape) > 1
    examples:
      bad: |
        (float[4,5] x) => (y) <float[4,1] a, float[1,5] b> {
          c = Add(a, b)
          y = Add(x, c)
        }
      good: |
        (float[4,5] x) => (y) <float[4,5] a, float[4,5] b> {
          c = Add(a, b)
          y = Add(x, c)
        }
  - title: Unsqueeze adds several axes at the end
    versions: <4.7
    when: op == "Unsqueeze" and axes[-1] > max(rank(0), 2)
    examples:
      bad: |
        (float[1,2,3,4] x) => (y) <float[1] c, int64[3] axes = {1,2,3}> {
          u = Unsqueeze(c, axes)
          y = Add(x, u)
        }
      good: |
        (float[1,2,3,4] x) => (y) <float[1] c, int64[2] axes = {1,2}> {
          u = Unsqueeze(c, axes)
          y = Add(x, u)
        }
  - title: A vector is broadcast as a column
    when: |
      broadcasts and out_rank > 1
      and any(rank(i) == 1 and 1 < size(i) < prod(out_shape) and not (from_range(i) and since("4.10")) for i in inputs)
    effect: [load, wrong, run]
    examples:
      bad: |
        (float[3,2] x) => (y) <float[3,2] a, float[2] b> {
          c = Mul(a, b)
          y = Add(x, c)
        }
      good: |
        (float[3,2] x) => (y) <float[3,2] a, float[3,2] b> {
          c = Mul(a, b)
          y = Add(x, c)
        }
  - title: Where chooses between a Shape and a column, as for the sizes of an Expand
    versions: ">=4.8"
    when: op == "Where" and producer(1) == "ConstantOfShape" and producer(2) == "Shape" and size(2) > 1
    effect: [load, run, wrong]
    examples:
      bad: |
        (float[1,6] x, float[4,6] z) => (y) <int64 keep = {-1}> {
          s = Shape(z)
          n = Shape(s)
          ones = ConstantOfShape<value=int64[1] {1}>(n)
          p = Mul(ones, keep)
          e = Equal(s, p)
          w = Where(e, ones, s)
          t = Expand(x, w)
          y = Concat<axis=0>(t, z)
        }
      good: |
        (float[1,6] x, float[4,6] z) => (y) {
          s = Shape(z)
          t = Expand(x, s)
          y = Concat<axis=0>(t, z)
        }
