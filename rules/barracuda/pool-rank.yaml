id: barracuda/pool-rank
title: Pooling is not 1-D or 2-D
versions: ">=3"
ops: [MaxPool, AveragePool, GlobalMaxPool, GlobalAveragePool]
when: rank(0) not in [3, 4]
effect: load
why: An assertion fails in the Editor. A release player skips it and computes garbage.
remedy: Fold an axis into the batch, or use a reduction.
fix: decompose
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/ShapeInference/IRRankInferenceHelper.cs
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) { y = GlobalAveragePool(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = GlobalAveragePool(x) }
