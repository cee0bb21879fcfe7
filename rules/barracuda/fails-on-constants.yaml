id: barracuda/fails-on-constants
title: An operator fails when the importer folds it
versions: ">=3"
ops: [Unsqueeze, Squeeze, Transpose, Resize]
when: all_settled
effect: load
message: >-
  {op} fails on an input that the importer has folded
why: >-
  Layers whose inputs are all known are computed while importing, after a separate conversion that covers fewer forms.
  The anchors of YOLOv8 meet this.
remedy: Store the result as a constant.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/IntermediateToRunnableNCHWPass.cs
cases:
  - title: Unsqueeze of rank 4 or more, or several axes at once
    ops: [Unsqueeze, Squeeze]
    when: len(axes) > 1 or (op == "Unsqueeze" and rank(0) > 3)
    examples:
      bad: |
        (float[1] x) => (y) <float[2,3] c, int64[2] a = {0,1}> {
          k = Neg(c)
          u = Unsqueeze(k, a)
          y = Add(x, u)
        }
      good: |
        (float[1] x) => (y) <float[2,3] c, int64[1] a = {0}> {
          k = Neg(c)
          u = Unsqueeze(k, a)
          y = Add(x, u)
        }
  - title: Unsqueeze at a negative axis inserts one place early
    ops: [Unsqueeze]
    when: axes[0] < 0 and rank(0) > 0 and (axes[0] < -rank(0) or shape(0)[axes[0]] > 1)
    effect: wrong
    examples:
      bad: |
        (float[1] x) => (y) <float[2,3] c, int64[1] a = {-1}> {
          k = Neg(c)
          u = Unsqueeze(k, a)
          y = Add(x, u)
        }
      good: |
        (float[1] x) => (y) <float[2,3] c, int64[1] a = {2}> {
          k = Neg(c)
          u = Unsqueeze(k, a)
          y = Add(x, u)
        }
  - title: Transpose above rank 4
    ops: [Transpose]
    when: rank(0) > 4
    examples:
      bad: |
        (float[1] x) => (y) <float[1,1,2,3,4] c> {
          k = Neg(c)
          u = Transpose<perm=[0,1,2,4,3]>(k)
          y = Add(x, u)
        }
      good: |
        (float[1] x) => (y) <float[1,2,3,4] c> {
          k = Neg(c)
          u = Transpose<perm=[0,1,3,2]>(k)
          y = Add(x, u)
        }
  - title: Resize by sizes
    ops: [Resize]
    when: given(3)
    examples:
      bad: |
        (float[1] x) => (y) <float[1,2,3,3] c, int64[4] s = {1,2,6,6}> {
          k = Neg(c)
          u = Resize<mode="linear">(k, , , s)
          y = Add(x, u)
        }
      good: |
        (float[1] x) => (y) <float[1,2,3,3] c> {
          k = Neg(c)
          u = Relu(k)
          y = Add(x, u)
        }
