id: opencv/concat-of-vectors
title: Concat joins vectors that are held with different ranks
versions: <5
ops: [Concat]
when: >-
  rank(0) == 1 and not all_const and len(distinct(held_as(i) for i in inputs)) > 1 and (since("4.7") or any(const(i) or
  held_as(i) == "vector" for i in inputs))
effect: [load, run]
why: >-
  A constant vector has two axes, the result of a reduction or a Reshape has one, and an input has one while the model
  loads and two when it runs. Concat wants the same number from all.
remedy: Concatenate rows of shape [1, n].
fix: concat-as-rows
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/concat_layer.cpp#L104 (ConcatLayerImpl::getMemoryShapes)
examples:
  bad: |
    (float[2] x) => (y) <float[3] c> {
      r = Relu(x)
      y = Concat<axis=0>(r, c)
    }
  good: |
    (float[2] x, float[3] z) => (y) { y = Concat<axis=0>(x, z) }
