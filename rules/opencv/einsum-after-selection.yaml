id: opencv/einsum-after-selection
title: Einsum gets a tensor whose size depends on the input's contents
versions: ">=5.0,<5.1"
ops: [Einsum]
when: >-
  any(not known(size(i)) and descends_from(i, ["NonZero", "Compress", "Unique", "NonMaxSuppression"]) for i in inputs)
effect: run
intermittent: true
why: >-
  The layer keeps the sizes of its first run. It works until an input selects another number of rows, as each image
  does in the mask head of a detector.
remedy: Use MatMul.
fix: decompose
source: [https://github.com/opencv/opencv/pull/29829, "https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/einsum_layer.cpp#L407"]
examples:
  bad: |
    (float[N] score, float[N,6] x) => (y) <float least = {-100}, int64[1] flat = {-1}, float[6,5] w> {
      keep = Greater(score, least)
      found = NonZero(keep)
      rows = Reshape(found, flat)
      kept = Gather(x, rows)
      y = Einsum<equation="mc,cn->mn">(kept, w)
    }
  good: |
    (float[N] score, float[N,6] x) => (y) <float least = {-100}, int64[1] flat = {-1}, float[6,5] w> {
      keep = Greater(score, least)
      found = NonZero(keep)
      rows = Reshape(found, flat)
      kept = Gather(x, rows)
      y = MatMul(kept, w)
    }
