id: barracuda/script-axis
title: The converter script refuses an axis
versions: <0.3
ops: [Concat, Softmax, LogSoftmax, Flatten]
when: has("axis") and not -1 <= attr("axis") <= 3
effect: load
why: It asserts that the axis lies between -1 and 3.
remedy: Count the axis from the front.
fix: explicit-attributes
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/0.2.7/Tools/onnx_to_barracuda.py
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = Concat<axis=-2>(x, x) }
  good: |
    (float[2,4,6] x) => (y) { y = Concat<axis=1>(x, x) }
