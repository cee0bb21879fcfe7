id: opencv/einsum-output
title: Einsum does not name the axes of its result, or has none
versions: ">=4.9"
ops: [Einsum]
effect: [run, crash]
why: >-
  The layer takes the result's axes from the letters after the arrow alone, and gives the result no size without them.
remedy: Use MatMul and ReduceSum, or write the arrow and the result's letters out.
fix: decompose
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/einsum_layer.cpp#L683 (LayerEinsumImpl::parseEquation)
cases:
  - title: The arrow is left out
    when: >-
      "->" not in attr("equation") and out_rank > 0
    examples:
      bad: |
        (float[4,6] x) => (y) <float[6,5] w> { y = Einsum<equation="ij,jk">(x, w) }
      good: |
        (float[4,6] x) => (y) <float[6,5] w> { y = Einsum<equation="ij,jk->ik">(x, w) }
  - title: The result is a scalar
    when: out_rank == 0 and (before("5") or (n_in == 1 and len(distinct(subscripts(0))) > 1))
    examples:
      bad: |
        (float[4,6] x) => (y) { y = Einsum<equation="ij->">(x) }
      good: |
        (float[4,6] x) => (y) { y = Einsum<equation="ij->i">(x) }
