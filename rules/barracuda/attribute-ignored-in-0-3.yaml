id: barracuda/attribute-ignored-in-0-3
title: Concat, Conv or Upsample ignores an attribute
versions: ">=0.3,<1"
ops: [Concat, Conv, Upsample]
effect: wrong
message: "{op} ignores its axis, dilations or mode"
why: The importer warns, then joins channels, does not dilate, and resamples to the nearest pixel.
remedy: Move to 1.0 or later.
fix: dilate-kernel
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/0.3.2/Barracuda/Plugins/Editor/BarracudaEditor/ONNXModelImporter.cs
cases:
  - title: Concat joins another axis than the channels
    ops: [Concat]
    when: axis(1) != 1
    fix: []
    examples:
      bad: |
        (float[2,4,6] x) => (y) { y = Concat<axis=2>(x, x) }
      good: |
        (float[2,4,6] x) => (y) { y = Concat<axis=1>(x, x) }
  - title: Conv is dilated
    ops: [Conv]
    when: dilated
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv<kernel_shape=[3,3], dilations=[2,2]>(x, w) }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv<kernel_shape=[3,3], dilations=[1,1]>(x, w) }
  - title: Upsample is linear
    ops: [Upsample]
    when: attr("mode", "nearest") != "nearest"
    fix: []
    examples:
      opset: 9
      bad: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Upsample<mode="linear">(x, s) }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Upsample<mode="nearest">(x, s) }
