id: opencv/instancenorm-old
title: InstanceNormalization is built from layers that do not fit it
versions: <4.9
ops: [InstanceNormalization]
when: not has("epsilon") or shape(0)[0] > 1
effect: load
why: Before 4.9 it becomes MVN and BatchNorm, which need epsilon written out and a batch of 1.
remedy: Normalise with ReduceMean and arithmetic.
fix: decompose
source: survey
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] c> { y = InstanceNormalization(x, c, c) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] c> { y = InstanceNormalization<epsilon=0.00001>(x, c, c) }
