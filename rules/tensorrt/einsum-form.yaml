id: tensorrt/einsum-form
title: An Einsum has an ellipsis, a diagonal or three operands
versions: <10.12
unverified: ">=10"
ops: [Einsum]
when: >-
  "..." in attr("equation") or any(len(distinct(term)) != len(term) for term in split(split(attr("equation"),
  "->")[0], ",")) or (n_in > 2 and before("10"))
effect: load
why: The layer takes at most two operands, with every axis named once.
remedy: Use MatMul, Transpose and ReduceSum.
fix: decompose
source: https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = Einsum<equation="...ij->...ji">(x) }
  good: |
    (float[2,4,6] x) => (y) { y = Einsum<equation="bij->bji">(x) }
