id: opencv/input-not-float
title: An input has to be fed as float32
versions: <5
scope: model
when: any(dtype_of(name) not in ["float32", "uint8"] for name in model_inputs)
effect: usage
aid: float32
why: The 4.x engine computes in float32 only, whatever the model declares. Integers above 2^24 lose precision.
remedy: Pass `a.astype(numpy.float32)` to setInput.
source: survey
examples:
  bad: |
    (int64[4,6] x) => (y) { y = Cast<to=1>(x) }
  good: |
    (float[4,6] x) => (y) { y = Cast<to=1>(x) }
