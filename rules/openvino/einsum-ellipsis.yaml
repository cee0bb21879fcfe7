id: openvino/einsum-ellipsis
title: Einsum has an ellipsis
versions: "<2025.1"
ops: [Einsum]
when: >-
  "..." in attr("equation")
effect: load
why: The CPU plugin has no Einsum. It is decomposed, and only where each axis has a letter.
remedy: Give each axis a letter.
fix: decompose
source: survey
examples:
  bad: |
    (float[2,4,6] x, float[2,6,5] z) => (y) { y = Einsum<equation="...ij,...jk->...ik">(x, z) }
  good: |
    (float[2,4,6] x, float[2,6,5] z) => (y) { y = Einsum<equation="bij,bjk->bik">(x, z) }
