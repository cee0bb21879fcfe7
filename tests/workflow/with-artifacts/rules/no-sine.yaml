format: 1
id: acme/no-sine
title: The model computes a sine
ops: [Sin]
effect: policy
why: Our accelerator has no trigonometry.
remedy: Use a table.
examples:
  bad: "(float[4] x) => (y) { y = Sin(x) }"
  good: "(float[4] x) => (y) { y = Relu(x) }"
