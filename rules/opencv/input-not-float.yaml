id: opencv/input-not-float
title: An input has to be fed as float32
versions: <5
scope: model
when: any(dtype_of(name) in ["bool", "uint32", "uint64"] for name in model_inputs)
effect: usage
aid: float32
why: >-
  The 4.x engine computes in float32 only, whatever the model declares. setInput converts the common number types and
  refuses the rest.
remedy: Pass `a.astype(numpy.float32)` to setInput.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layer_internals.hpp#L177 (DataLayer::forward)
examples:
  bad: |
    (bool[4,6] x) => (y) { y = Cast<to=1>(x) }
  good: |
    (float[4,6] x) => (y) { y = Cast<to=1>(x) }
