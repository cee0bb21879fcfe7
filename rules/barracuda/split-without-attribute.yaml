id: barracuda/split-without-attribute
title: Split has no split attribute
versions: ">=2"
ops: [Split]
when: not has("split")
effect: load
why: The importer requires it, so every Split from opset 13 on fails, as do equal splits in older ones.
remedy: Use one Slice for each part.
fix: split-to-slices
source:
  - https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
  - https://github.com/Unity-Technologies/barracuda-release/issues/325
examples:
  opset: 11
  bad: |
    (float[4,6] x) => (y, z) { y, z = Split(x) }
  good: |
    (float[4,6] x) => (y, z) { y, z = Split<split=[2,2]>(x) }
