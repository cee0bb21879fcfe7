id: opencv/clip-bounds-as-inputs
title: Clip takes its bounds as inputs
versions: <4.7
ops: [Clip]
when: n_in > 1
effect: {"<4.5.5": [wrong, run], ">=4.5.5": load}
why: The importer reads only the attributes of opset 10 and older. Every ReLU6 is exported this way.
remedy: Export at opset 10.
fix: [clip-to-relu, convert-opset]
source: https://github.com/opencv/opencv/issues/22384
examples:
  bad: |
    (float[4,6] x) => (y) <float a = {0}, float b = {1}> { y = Clip(x, a, b) }
  good: |
    (float[4,6] x) => (y) { y = Relu(x) }
