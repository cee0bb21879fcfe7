id: sentis/einsum-output-order
title: Einsum returns its axes in the wrong order
ops: [Einsum]
when: any(einsum_order[einsum_order[k]] != k for k in range(len(einsum_order)))
effect: wrong
severity: warning
why: >-
  The optimiser turns it into a MatMul, and restores the order of the output with the inverse of the right
  permutation. The shape is right and the values are not. This follows from the code and has not been observed.
remedy: List the shared labels first in the output, then those of each operand, and transpose afterwards.
fix: decompose
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Compiler/Passes/EinsumToMatMulPass.cs (InsertInversePermuteReshapeLayers)
examples:
  bad: |
    (float[1,4,5,6] x, float[1,3,4] t) => (y) { y = Einsum<equation="bchw,bkc->bkhw">(x, t) }
  good: |
    (float[1,4,5,6] x, float[1,3,4] t) => (y) { y = Einsum<equation="bchw,bkc->bhwk">(x, t) }
