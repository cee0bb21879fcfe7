id: sentis/cpu-only-operator
title: An operator does not run on every backend
ops: [Compress, LRN, NonZero, Einsum, LSTM, NonMaxSuppression, TopK]
when: op != "LRN" or before("2.5")
effect: usage
severity: note
message: "{op} does not run on every GPU backend"
why: >-
  Compress, NonZero and, before 2.5, LRN run on the CPU alone. Einsum, LSTM, NonMaxSuppression and TopK do not run on
  GPUPixel.
remedy: Choose a backend that has it, or expect a fall back to the CPU.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Documentation~/supported-operators.md
examples:
  bad: |
    (float[4,6] x) => (y) { y = NonZero(x) }
  good: |
    (float[4,6] x) => (y) { y = Relu(x) }
