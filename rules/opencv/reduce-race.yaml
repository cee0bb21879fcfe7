id: opencv/reduce-race
title: Threads race in a reduction
versions: ">=4.8,<4.9"
ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp,
  ReduceSumSquare]
when: >-
  axes != [] and prod(out_shape) > 1 and size(0) // shape(0)[max(positive_axes)] * prod(shape(0)[max(positive_axes) +
  1:]) >= 1536
effect: wrong
intermittent: true
why: >-
  A tensor that is large enough to be shared between threads is summed into one accumulator, so a ResNet or a ConvNeXt
  is silently wrong.
remedy: Call cv2.setNumThreads(1), or use another version.
fix: reduce-to-matmul
source: https://github.com/opencv/opencv/blob/4.8.1/modules/dnn/src/layers/reduce_layer.cpp#L420 (ReduceInvoker::operator())
examples:
  bad: |
    (float[1,64,32,32] x) => (y) { y = ReduceMean<axes=[1]>(x) }
  good: |
    (float[1,4,4,4] x) => (y) { y = ReduceMean<axes=[1]>(x) }
