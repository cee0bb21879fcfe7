id: sentis/tensor-type
title: The model has strings, complex numbers or sparse tensors
scope: model
when: >-
  sparse_tensors > 0 or any(t in ["string", "complex64", "complex128"] for t in initializer_dtypes + [dtype_of(name)
  for name in model_inputs])
effect: load
why: Every tensor is dense, and holds float32 or int.
remedy: Tokenise or convert outside the model.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Documentation~/supported-models.md
examples:
  bad: |
    (string[4] x) => (y) { y = Identity(x) }
  good: |
    (float[4] x) => (y) { y = Identity(x) }
