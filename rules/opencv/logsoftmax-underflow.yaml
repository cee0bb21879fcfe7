id: opencv/logsoftmax-underflow
title: LogSoftmax gives minus infinity for unlikely classes
ops: [LogSoftmax]
trigger: {values: beyond, limit: 44}
effect: wrong
message: LogSoftmax gives minus infinity for a logit that lies more than 88 below the largest
why: The layer takes the logarithm of the softmax, which has underflowed to zero there.
remedy: Write it as z - Log(ReduceSum(Exp(z))), with z = x - ReduceMax(x).
fix: log-softmax-by-shift
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/cpu_kernels/softmax.cpp (logSoftmax)
examples:
  bad: |
    (float[2,32] x) => (y) { y = LogSoftmax<axis=1>(x) }
  good: |
    (float[2,32] x) => (y) { s = Sin(x) y = LogSoftmax<axis=1>(s) }
