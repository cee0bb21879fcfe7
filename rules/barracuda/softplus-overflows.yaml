id: barracuda/softplus-overflows
title: Softplus overflows on large inputs
versions: ">=3"
ops: [Softplus]
when: producer(0) not in ["Sigmoid", "Tanh", "Softmax", "Clip", "HardSigmoid"]
effect: wrong
severity: note
message: On the CPU workers, Softplus gives infinity for inputs above 88
why: They compute log(exp(x) + 1) as it is written. Whether that matters here depends on the data.
remedy: If inputs can be that large, write Relu(x) + Softplus(-Abs(x)).
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs (Softplus)
examples:
  bad: |
    (float[4,6] x) => (y) { y = Softplus(x) }
  good: |
    (float[4,6] x) => (y) {
      t = Tanh(x)
      y = Softplus(t)
    }
