id: opencv/einsum-keeps-operand
title: Einsum computes every later input with an operand from the first
versions: ">=4.9,<4.11"
ops: [Einsum]
when: any(computed(i) and is_reordered(i) for i in inputs)
effect: wrong
why: >-
  The layer appends each transposed operand to a list that it never clears, and reads the list from its start. The
  first forward pass is right, and the rest are wrong without a word. The product of queries and keys is hit.
remedy: Use Transpose and MatMul.
fix: decompose
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/einsum_layer.cpp#L671 (LayerEinsumImpl::preProcessInputs)
examples:
  bad: |
    (float[2,4,6] x, float[2,4,6] z) => (y) { y = Einsum<equation="bij,bkj->bik">(x, z) }
  good: |
    (float[2,4,6] x, float[2,6,4] z) => (y) { y = Einsum<equation="bij,bjk->bik">(x, z) }
