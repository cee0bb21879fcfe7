id: opencv/logsumexp-overflow
title: ReduceLogSumExp overflows for large values
versions: ">=4.6,<5.1"
ops: [ReduceLogSumExp]
trigger: {values: beyond, limit: 88}
effect: wrong
message: ReduceLogSumExp gives an infinity for values beyond ±88
why: The layer sums the exponentials without first subtracting the largest value.
remedy: Subtract the maximum before, and add it afterwards.
fix: decompose
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/reduce_layer.cpp (ReduceLogSumExp)
examples:
  bad: |
    (float[1,4,6,8] x) => (y) { y = ReduceLogSumExp<axes=[3]>(x) }
  good: |
    (float[1,4,6,8] x) => (y) { s = Sin(x) y = ReduceLogSumExp<axes=[3]>(s) }
