id: barracuda/single-operand
title: Max, Min or Mean has one input
versions: ">=3"
ops: [Max, Min, Mean]
when: n_in == 1
effect: wrong
message: On the CPU workers, {op} of one input gives arbitrary values
why: They combine the inputs in pairs, so with one input the result is never written.
remedy: Remove the node.
fix: drop-single-operand
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
examples:
  bad: |
    (float[4,6] x) => (y) { y = Max(x) }
  good: |
    (float[4,6] x) => (y) { y = Max(x, x) }
