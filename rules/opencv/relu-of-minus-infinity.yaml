id: opencv/relu-of-minus-infinity
title: Relu gives NaN for minus infinity
versions: <5.1
ops: [Relu]
when: |
  producer(0) == "Log" or (producer(0) == "Where" and any(
    producer(0).literal(i) and producer(0).size(i) == 1 and producer(0).value(i)[0] < -3.5e38 for i in [1, 2]))
trigger: {values: below, limit: -3.0e+38}
effect: wrong
message: Relu gives NaN for minus infinity, such as the logarithm of zero or a masked score
why: The layer is a LeakyRelu with a slope of 0, and multiplies a negative value by that.
remedy: Use Max with 0, or keep the input finite.
fix: relu-to-max
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/elementwise_layers.cpp (ReLUFunctor::apply)
examples:
  bad: |
    (float[4,32] x) => (y) <float zero = {0}, float masked = {-inf}> {
      g = Greater(x, zero)
      w = Where(g, x, masked)
      y = Relu(w)
    }
  good: |
    (float[4,32] x) => (y) <float zero = {0}, float masked = {-1e9}> {
      g = Greater(x, zero)
      w = Where(g, x, masked)
      y = Relu(w)
    }
