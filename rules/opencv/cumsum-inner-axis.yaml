id: opencv/cumsum-inner-axis
title: CumSum runs along an axis other than the last
versions: <4.9
ops: [CumSum]
when: >-
  rank(0) > 1 and (not const(1) or value(1)[0] % rank(0) != rank(0) - 1 and (shape(0)[value(1)[0]] > 1 or rank(0) <
  5))
effect: [wrong, crash]
why: The layer steps through memory as if the axis were the last.
remedy: Transpose the axis to the end.
fix: reduce-to-matmul
source: https://github.com/opencv/opencv/blob/4.8.1/modules/dnn/src/layers/cumsum_layer.cpp#L35 (CumSumLayerImpl::forward)
examples:
  bad: |
    (float[4,6] x) => (y) <int64 a = {0}> { y = CumSum(x, a) }
  good: |
    (float[4,6] x) => (y) <int64 a = {1}> { y = CumSum(x, a) }
