id: barracuda/scatternd
title: ScatterND is only partly implemented
versions: ">=3"
ops: [ScatterND]
when: "True"
effect: [run, wrong]
why: Indices are taken as channel numbers, and reductions other than add and mul overwrite.
remedy: Build the result with Slice and Concat.
fix: scatter-to-concat
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
examples:
  bad: |
    (float[4,6] x, float[1,6] u) => (y) <int64[1,1] i = {2}> { y = ScatterND(x, i, u) }
  good: |
    (float[4,6] x, float[1,6] u) => (y) <int64[1,1] i = {2}> { y = Add(x, u) }
