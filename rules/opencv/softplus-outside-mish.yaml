id: opencv/softplus-outside-mish
title: Softplus is read only as part of Mish
versions: <4.5.5
ops: [Softplus]
when: graph_output() or not all(reader == "Tanh" for reader in consumers())
effect: load
why: The importer fuses x * Tanh(Softplus(x)) into its Mish layer, but has no layer for Softplus alone.
remedy: Move to OpenCV 4.5.5 or later, or use another activation.
source: https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp (MishSubgraph)
examples:
  bad: |
    (float[2,32] x) => (y) { y = Softplus(x) }
  good: |
    (float[2,32] x) => (y) { s = Softplus(x) t = Tanh(s) y = Mul(x, t) }
