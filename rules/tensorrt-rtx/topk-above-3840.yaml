id: tensorrt-rtx/topk-above-3840
title: TopK asks for more than 3840 elements
ops: [TopK]
when: known(out_shape) and out_shape[axis(-1)] > 3840
effect: run
why: The layer has that limit, which a full sort soon passes.
remedy: Lower k, or sort outside the engine.
source: survey
examples:
  bad: |
    (float[1,5000] x) => (y, z) <int64[1] k = {4000}> { y, z = TopK(x, k) }
  good: |
    (float[1,5000] x) => (y, z) <int64[1] k = {3840}> { y, z = TopK(x, k) }
