id: ncnn/batch-from-reshape
title: A Reshape makes a batch for BatchNormalization
versions: "<20261020"
ops: [BatchNormalization]
when: producer(0) == "Reshape" and shape(0)[0] > 1
effect: [wrong, run, crash]
message: BatchNormalization gets a batch of {shape(0)[0]}, and takes its samples for the channels
why: This release has no batches, so the first axis stays in the blob, where the layer expects the channels.
remedy: Multiply and add in place of the normalisation, or use 20261020.
fix: decompose
source: https://github.com/Tencent/ncnn/blob/20260526/src/layer/batchnorm.cpp (BatchNorm::forward_inplace)
examples:
  bad: |
    (float[1,4,6] x) => (y) <float[6] c, int64[2] s = {4, 6}> { r = Reshape(x, s)  y = BatchNormalization(r, c, c, c, c) }
  good: |
    (float[1,4,6] x) => (y) <float[24] c, int64[2] s = {1, 24}> { r = Reshape(x, s)  y = BatchNormalization(r, c, c, c, c) }
