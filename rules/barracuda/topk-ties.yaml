id: barracuda/topk-ties
title: TopK loses equal values
versions: ">=3"
ops: [TopK]
when: value(1) != [1] and (whole_numbers(0) or producer(0) in ["Relu", "Clip", "HardSigmoid", "MaxPool"])
effect: [wrong, run]
severity: warning
message: On the CPU workers, TopK keeps only one of equal values, and its input is likely to have some
why: >-
  They collect the values in a set. With fewer than k different ones they throw. Whether that matters here depends on
  the data.
remedy: Add a small ramp to break the ties, or select in C#.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs (TopKIndices)
examples:
  bad: |
    (float[1,12] x) => (y) <int64[1] k = {6}> {
      r = Round(x)
      y, i = TopK(r, k)
    }
  good: |
    (float[1,12] x) => (y) <int64[1] k = {6}> {
      r = Exp(x)
      y, i = TopK(r, k)
    }
