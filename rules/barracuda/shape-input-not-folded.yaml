id: barracuda/shape-input-not-folded
title: A shape, a size or a count is only known at run time
versions: ">=3"
ops: [Reshape, Expand, Tile, Resize, Upsample, Range, Pad]
when: any(not settled(i) for i in inputs if i > 0 or op == "Range")
effect: [wrong, run, load]
message: "{op} has a parameter that the importer cannot fold"
why: >-
  These parameters are converted to channels last while importing. At run time they are misread, or the import throws.
  Reshape and Expand can work with up to four entries, unless those come from a Shape, which then gives eight.
remedy: Fix the input sizes, so that the value folds.
fix: [fold-constants, constant-reshape]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNCHWToNHWC.cs
cases:
  - title: Up to four entries for Reshape or Expand, which do not come from a Shape
    ops: [Reshape, Expand]
    when: not descends_from(1, ["Shape"]) and size(1) <= 4
    severity: warning
    fix: []
    examples:
      bad: |
        (float[4,6] x, int64[2] s) => (float[A,B] y) { y = Reshape(x, s) }
      good: |
        (float[4,6] x) => (float[A,B] y) <int64[2] s = {6,4}> { y = Reshape(x, s) }
  - title: Any other
    examples:
      bad: |
        (float[1,T,6] x) => (y) {
          s = Shape(x)
          r = Relu(x)
          y = Reshape(r, s)
        }
      good: |
        (float[1,4,6] x) => (y) {
          s = Shape(x)
          r = Relu(x)
          y = Reshape(r, s)
        }
