id: opencv/constant-concat-axis
title: A Concat of constants counts its axis from the end
versions: <5
ops: [Concat]
when: all_const and n_in > 1 and attr("axis") < 0
even_if_folded: true
effect: load
why: >-
  Up to 4.9, the importer uses the negative axis as an index while it folds the node. All of 4.x holds a vector as a
  column, whose last axis has length 1.
remedy: Count the axis from the front.
fix: [explicit-attributes, fold-constants]
source: [https://github.com/opencv/opencv/issues/24861, "https://github.com/opencv/opencv/blob/4.9.0/modules/dnn/src/onnx/onnx_importer.cpp#L2623"]
cases:
  - title: Vectors, as in the target of a Reshape
    when: rank(0) == 1 and any(size(i) > 1 or (since("4.10") and producer(i) == "Gather") for i in inputs)
    effect: [load, wrong]
    examples:
      bad: |
        (float[2,3,4] x) => (y) <int64[2] a = {4,3}, int64[1] b = {2}> {
          c = Concat<axis=-1>(a, b)
          y = Reshape(x, c)
        }
      good: |
        (float[2,3,4] x) => (y) <int64[2] a = {4,3}, int64[1] b = {2}> {
          c = Concat<axis=0>(a, b)
          y = Reshape(x, c)
        }
  - title: Tensors of unequal size
    versions: "<4.10"
    when: any(size(i) != size(0) for i in inputs)
    examples:
      bad: |
        (float[1,6,3] x) => (y) <float[1,6,2] a, float[1,6,1] b> {
          c = Concat<axis=-1>(a, b)
          y = Add(x, c)
        }
      good: |
        (float[1,6,3] x) => (y) <float[1,6,2] a, float[1,6,1] b> {
          c = Concat<axis=2>(a, b)
          y = Add(x, c)
        }
