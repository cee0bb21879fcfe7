id: opencv/gather-folded-index
title: The index of a Gather is computed from constants
versions: ">=4.7,<5"
ops: [Gather]
when: |
  const(1) and not literal(1) and not from_range(1)
  and not (producer(1) in ["Cast", "Concat"] and (producer(1).literal(0) or producer(1).producer(0) == "Cast"))
even_if_folded: true
effect: [load, crash]
why: >-
  The importer needs the true rank of a constant index. It notes that for literals, and loses it when it folds
  arithmetic, as in x[x.size(0) - 1].
remedy: Export with constant folding, or store the index.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2506
examples:
  bad: |
    (float[6,4,8] x) => (y) <int64 one = {1}> {
      i = Add(one, one)
      y = Gather(x, i)
    }
  good: |
    (float[6,4,8] x) => (y) <int64 i = {2}> { y = Gather(x, i) }
