id: tensorrt/scatter-into-input
title: An assignment writes into an input of the model
versions: ">=8.2,<8.4"
ops: [ScatterND]
when: graph_input(0) and foldable(1)
effect: [crash, run]
why: >-
  PyTorch exports `x[0] = v` as a ScatterND with constant indices. With an input as its target, the builder aborts on
  the assertion `is_tensor()`. The builder is closed, so this is the form of the reported case and not a known cause.
remedy: Concatenate the rows that stay with the new ones.
fix: scatter-to-concat
source: https://github.com/NVIDIA/TensorRT/issues/1541
examples:
  bad: |
    (float[4,6] x, float[1,6] u) => (y) <int64[1,1] i = {2}> { y = ScatterND(x, i, u) }
  good: |
    (float[4,6] x, float[1,6] u) => (y) { y = Concat<axis=0>(u, x) }
