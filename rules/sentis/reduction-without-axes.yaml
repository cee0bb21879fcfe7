id: sentis/reduction-without-axes
title: A reduction over no axes gives other values than the standard
versions: <2.6
ops: [ReduceL1, ReduceL2, ReduceSumSquare, ReduceLogSum]
when: attr("noop_with_empty_axes", 0) == 1 and axes == []
effect: wrong
severity: warning
why: With no axes to reduce, the absolute value, square or logarithm is still due. The changelog of 2.6 corrects this.
remedy: Use Abs, Mul or Log.
source: https://docs.unity3d.com/Packages/com.unity.ai.inference@2.6/changelog/CHANGELOG.html
examples:
  opset: 18
  bad: |
    (float[4,6] x) => (y) { y = ReduceL1<noop_with_empty_axes=1>(x) }
  good: |
    (float[4,6] x) => (y) { y = ReduceL1(x) }
