id: opencv/softplus-overflow
title: Softplus gives infinity for large values
versions: ">=4.5.5"
ops: [Softplus]
when: graph_output() or not all(reader == "Tanh" for reader in consumers())
trigger: {values: above, limit: 88}
effect: wrong
message: Softplus gives infinity for values above 88
why: The layer computes log(1 + exp(x)) as written, and the exponential overflows. A Tanh after it, as in Mish, hides that.
remedy: Write it as Relu(x) + Log(1 + Exp(-Abs(x))).
fix: decompose
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/elementwise_layers.cpp (SoftplusFunctor)
examples:
  bad: |
    (float[2,32] x) => (y) { y = Softplus(x) }
  good: |
    (float[2,32] x) => (y) { s = Sin(x) y = Softplus(s) }
