id: barracuda/layout-change-deleted
title: A node is deleted as a mere change of layout
versions: ">=3"
ops: [Reshape, Squeeze]
when: deleted and misleads
effect: [wrong, run]
why: >-
  Next to a convolution, the importer deletes what looks like a change between channels first and last. That includes
  a Reshape whose sizes are those of such a transpose, and a Squeeze from rank 4 to rank 2, whose readers go on to
  assume rank 4.
remedy: Use Flatten or a Reshape in place of the Squeeze, and pass through rank 2 on the way to the new shape.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/LayoutTransposesRemovalHelper.cs (IsLayerChangingLayoutToNHWC)
cases:
  - title: A Squeeze after pooling
    ops: [Squeeze]
    message: Squeeze is deleted, and {misleads} then takes its result for rank 4
    fix: to-reshape
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, int64[2] a = {2,3}> {
          c = Conv(x, w)
          p = GlobalAveragePool(c)
          s = Squeeze(p, a)
          y = Softmax<axis=1>(s)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, int64[2] a = {2,3}> {
          c = Conv(x, w)
          p = GlobalAveragePool(c)
          s = Flatten(p)
          y = Softmax<axis=1>(s)
        }
  - title: A Reshape to the sizes of a transpose
    ops: [Reshape]
    message: Reshape from {shape(0)} to {out_shape} is taken for a transpose, and deleted
    fix: reshape-through-matrix
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, int64[4] s = {1,7,8,4}> {
          c = Conv(x, w)
          r = Reshape(c, s)
          y = Softmax<axis=3>(r)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, int64[4] s = {1,8,7,4}> {
          c = Conv(x, w)
          r = Reshape(c, s)
          y = Softmax<axis=3>(r)
        }
