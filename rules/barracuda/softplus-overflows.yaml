id: barracuda/softplus-overflows
title: Softplus overflows on large inputs
versions: ">=3"
ops: [Softplus]
when: graph_output or not all(reader == "Tanh" for reader in consumers)
trigger: {values: above, limit: 88}
effect: wrong
message: On the CPU workers, Softplus gives infinity for inputs above 88
why: They compute log(exp(x) + 1) as it is written. A Tanh after it, as in Mish, hides that.
remedy: If inputs can be that large, write Relu(x) + Softplus(-Abs(x)).
fix: decompose
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs (Softplus)
examples:
  bad: |
    (float[4,6] x) => (y) { y = Softplus(x) }
  good: |
    (float[4,6] x) => (y) {
      t = Tanh(x)
      y = Softplus(t)
    }
