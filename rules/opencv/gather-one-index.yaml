id: opencv/gather-one-index
title: Gather takes one constant index only
versions: <4.7
ops: [Gather]
even_if_folded: true
effect: load
why: Before 4.7 Gather is a Slice, so there are no embeddings, lists of indices or negative positions.
remedy: Use slices, or look embeddings up outside the model.
fix: [gather-to-slices, lookup-by-matmul]
source: https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_importer.cpp#L2902 (ONNXImporter::parseGather)
cases:
  - title: The indices are computed, or several
    when: computed(1) or size(1) > 1
    examples:
      bad: |
        (float[4,6] x) => (y) <int64[2] i = {1,3}> { y = Gather<axis=1>(x, i) }
      good: |
        (float[4,6] x) => (y) <int64[1] i = {1}> { y = Gather<axis=1>(x, i) }
  - title: The axis or the index is negative
    when: not const(0) and (attr("axis") < 0 or value(1)[0] < 0)
    effect: [load, crash, run]
    examples:
      bad: |
        (float[4,6] x) => (y) <int64[1] i = {-1}> { y = Gather<axis=1>(x, i) }
      good: |
        (float[4,6] x) => (y) <int64[1] i = {5}> { y = Gather<axis=1>(x, i) }
