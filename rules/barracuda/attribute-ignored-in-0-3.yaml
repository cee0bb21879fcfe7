id: barracuda/attribute-ignored-in-0-3
title: Concat, Conv or Upsample ignores an attribute
versions: ">=0.3,<1"
ops: [Concat, Conv, Upsample]
when: axis(1) != 1 if op == "Concat" else dilated or attr("mode", "nearest") != "nearest"
effect: wrong
message: "{op} ignores its axis, dilations or mode"
why: The importer warns, then joins channels, does not dilate, and resamples to the nearest pixel.
remedy: Move to 1.0 or later.
fix: dilate-kernel
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/0.3.2/Barracuda/Plugins/Editor/BarracudaEditor/ONNXModelImporter.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = Concat<axis=2>(x, x) }
  good: |
    (float[2,4,6] x) => (y) { y = Concat<axis=1>(x, x) }
