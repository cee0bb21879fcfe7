id: barracuda/resize-rank
title: Resize is not 2-D
versions: ">=3"
ops: [Resize, Upsample]
when: rank(0) != 4 and not (rank(0) == 5 and n_in < 4)
effect: load
why: An assertion fails. Volumes work only when enlarged by scales.
remedy: Add a unit axis and resize in 2-D.
fix: resize-to-matmul
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/ShapeInference/IRRankInferenceHelper.cs
examples:
  bad: |
    (float[1,4,8] x) => (y) <float[3] s = {1,1,2}> { y = Resize(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize(x, , s) }
