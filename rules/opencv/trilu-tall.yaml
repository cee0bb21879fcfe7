id: opencv/trilu-tall
title: Trilu leaves the last rows of a tall matrix as they are
versions: ">=5"
ops: [Trilu]
when: >-
  shape(0)[-2] > shape(0)[-1] and (shape(0)[-2] + (value(1)[0] if given(1) else 0) > 1 if attr("upper") else given(1)
  and value(1)[0] < -1)
even_if_folded: true
effect: wrong
why: The layer visits only as many rows as there are columns.
remedy: Select with Where and a constant mask.
fix: [fold-constants, decompose]
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/trilu_layer.cpp#L48 (TriluLayerImpl::forward)
examples:
  opset: 14
  bad: |
    (float[6,3] x) => (y) { y = Trilu<upper=1>(x) }
  good: |
    (float[3,6] x) => (y) { y = Trilu<upper=1>(x) }
