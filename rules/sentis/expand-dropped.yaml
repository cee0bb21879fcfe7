id: sentis/expand-dropped
title: Expand is removed although it repeats its input
ops: [Expand]
when: |
  size(1) < rank(0) and known(value(1)) and out_shape != shape(0)
  and all(out_shape[k] == shape(0)[k] or value(1)[k:k + 1] == [1] for k in range(rank(0)))
effect: wrong
severity: warning
why: >-
  To see whether the node changes anything, the optimiser lines a short shape up with the first axes instead of the
  last. This follows from the code and has not been observed.
remedy: Give the shape an entry for every axis.
fix: expand-by-arithmetic
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Compiler/Passes/ContractToSimplerLayerPass.cs (Run)
examples:
  bad: |
    (float[2,1,4] x) => (y) <int64[2] s = {3,1}> { y = Expand(x, s) }
  good: |
    (float[2,1,4] x) => (y) <int64[3] s = {1,3,1}> { y = Expand(x, s) }
