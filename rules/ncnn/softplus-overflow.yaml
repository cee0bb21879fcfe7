id: ncnn/softplus-overflow
title: Softplus gives infinity for large values
ops: [Softplus]
when: graph_output() or not all(reader == "Tanh" for reader in consumers())
trigger: {values: above, limit: 88}
effect: wrong
message: Softplus gives infinity for values above 88
why: The layer computes log(1 + exp(x)) as written, and the exponential overflows.
remedy: Write it as Relu(x) + Log(1 + Exp(-Abs(x))).
fix: decompose
source: https://github.com/Tencent/ncnn/blob/20260526/src/layer/softplus.cpp
examples:
  bad: |
    (float[1,4,8] x) => (y) { y = Softplus(x) }
  good: |
    (float[1,4,8] x) => (y) { s = Sin(x) y = Softplus(s) }
