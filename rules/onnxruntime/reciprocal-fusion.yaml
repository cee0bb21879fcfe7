id: onnxruntime/reciprocal-fusion
title: The fusion of 1 / a * b loses b when a later pass removes its producer
ops: [Mul]
when: any(producer(k).is_reciprocal and producer(1 - k).removed_early for k in [0, 1])
even_if_folded: true
effect: load
why: >-
  The optimiser turns the pair into b / a, and gives the Div its new input without an edge. The pass that removes an
  Identity or a Dropout then does not know of that reader.
remedy: Write b / a, remove the Identity, or turn off DivMulFusion.
fix: keep-operand-whole
source: https://github.com/microsoft/onnxruntime/blob/11f0a0a51179/onnxruntime/core/optimizer/div_mul_fusion.cc (DivMulFusion::Apply)
examples:
  bad: |
    (float[2,3] x) => (y) <float one = {1}, float a = {4}> { b = Identity(x) r = Div(one, a) m = Mul(b, r) y = Neg(m) }
  good: |
    (float[2,3] x) => (y) <float one = {1}, float a = {4}> { b = Tanh(x) r = Div(one, a) m = Mul(b, r) y = Neg(m) }
