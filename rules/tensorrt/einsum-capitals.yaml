id: tensorrt/einsum-capitals
title: An Einsum equation has capital letters
ops: [Einsum]
when: attr("equation") != lower(attr("equation"))
effect: load
why: Only lower-case subscripts are accepted.
remedy: Rename the subscripts.
fix: decompose
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpCheckers.cpp
examples:
  bad: |
    (float[4,6] x) => (y) { y = Einsum<equation="Ij->jI">(x) }
  good: |
    (float[4,6] x) => (y) { y = Einsum<equation="ij->ji">(x) }
