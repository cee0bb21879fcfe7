id: onnx/fp16-not-simulated
title: FP16 could not be simulated
category: precision
scope: built-in
effect: wrong
severity: warning
why: >-
  The simulation runs the model in ONNX Runtime. Without it, only constants are checked, and an overflow of a computed
  value goes unseen. The result is therefore `unknown`, unless an error already stands.
remedy: >-
  Give sizes with --shape or real inputs with --inputs, end the model before a custom operator with --outputs, or allow
  more time with --budget.
