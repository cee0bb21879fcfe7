id: opencv/reduce-race
title: Threads race in a reduction
versions: ">=4.8,<4.10"
ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin, ReduceL2]
when: axes != [] and rank(0) > 1 and (len(distinct(positive_axes)) < rank(0)) and reduce_splits_unevenly
effect: wrong
intermittent: true
why: >-
  With several threads each one starts from the wrong place in the input, so a ResNet or a ConvNeXt can be silently
  wrong.
remedy: Call cv2.setNumThreads(1), or use another version.
fix: reduce-to-matmul
source: survey
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) { y = ReduceMean<axes=[1]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = ReduceMean<axes=[1]>(x) }
