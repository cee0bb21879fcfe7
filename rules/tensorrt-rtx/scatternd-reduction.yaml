id: tensorrt-rtx/scatternd-reduction
title: A scatter has a reduction
ops: [ScatterND, ScatterElements]
when: attr("reduction", "none") != "none"
effect: load
why: The parser refuses any reduction, and for ScatterElements names no node.
remedy: Gather the old values, combine them, and scatter the result.
fix: [scatter-without-reduction, scatter-to-matmul]
source: survey
examples:
  opset: 16
  bad: |
    (float[4,6] x, float[1,6] u) => (y) <int64[1,1] i = {2}> { y = ScatterND<reduction="add">(x, i, u) }
  good: |
    (float[4,6] x, float[1,6] u) => (y) <int64[1,1] i = {2}> { y = ScatterND(x, i, u) }
