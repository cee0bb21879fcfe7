id: sentis/dense-weight-rank
title: A MatMul whose weight is no matrix is fused into a dense layer
ops: [MatMul]
when: |
  rank(1) != 2 and foldable(1) and only_reader in ["Add", "Sub"]
  and any(consumers[0].foldable(i) and consumers[0].size(i) == 1 for i in ([0, 1] if only_reader == "Add" else [1]))
effect: [wrong, run]
severity: warning
why: >-
  When one constant number is added to the product, the optimiser fuses the two without looking at the rank of the
  weight. This follows from the code and has not been observed.
remedy: Repeat the number to the shape of the result.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Compiler/Passes/FuseDensePass.cs (Run)
examples:
  bad: |
    (float[2,3,4] x) => (y) <float[2,4,5] w, float b = {0.5}> {
      t = MatMul(x, w)
      y = Add(t, b)
    }
  good: |
    (float[2,3,4] x) => (y) <float[4,5] w, float b = {0.5}> {
      t = MatMul(x, w)
      y = Add(t, b)
    }
