id: opencv/softmax-default-axis
title: Softmax without an axis uses axis 1
versions: <4.9
ops: [Softmax, LogSoftmax]
when: opset >= 13 and not has("axis") and rank(0) > 2
effect: wrong
why: Opset 13 changed the default to the last axis, and the importer missed it.
remedy: Write the axis out.
fix: explicit-attributes
source: https://github.com/opencv/opencv/pull/24613
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = Softmax(x) }
  good: |
    (float[2,4,6] x) => (y) { y = Softmax<axis=2>(x) }
