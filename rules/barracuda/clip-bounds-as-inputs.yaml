id: barracuda/clip-bounds-as-inputs
title: Clip ignores bounds given as inputs
versions: ">=0.3,<1"
ops: [Clip]
when: n_in > 1
effect: wrong
why: Only the attributes of opset 10 and older are read.
remedy: Export at opset 10 or lower.
fix: [clip-to-min-max, convert-opset]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/0.3.2/Barracuda/Plugins/Editor/BarracudaEditor/ONNXModelImporter.cs
examples:
  bad: |
    (float[4,6] x) => (y) <float c = {0}> { y = Clip(x, c) }
  good: |
    (float[4,6] x) => (y) { y = Clip(x) }
