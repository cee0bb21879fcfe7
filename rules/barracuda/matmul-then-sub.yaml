id: barracuda/matmul-then-sub
title: A Sub after MatMul is fused as an addition
versions: ">=2"
ops: [MatMul]
when: >-
  rank(0) == 3 and rank(1) < 3 and foldable(1) and consumers == ["Sub"] and not consumers[0].graph_output and
  any(consumers[0].foldable(i) and consumers[0].rank(i) < 2 for i in [0, 1])
effect: wrong
why: The optimiser takes any constant vector after the product for its bias.
remedy: Add the negated constant.
fix: matmul-in-2d
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/FuseDense3Pass.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) <float[6,5] w, float[5] b> {
      m = MatMul(x, w)
      s = Sub(m, b)
      y = Relu(s)
    }
  good: |
    (float[2,4,6] x) => (y) <float[6,5] w, float[5] b> {
      m = MatMul(x, w)
      s = Add(m, b)
      y = Relu(s)
    }
