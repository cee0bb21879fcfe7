id: barracuda/last-rank-change
title: A change of rank leaves the data in place in a channels-last region
versions: ">=3"
ops: [Flatten, Squeeze, Unsqueeze, Gather, ArgMax, ArgMin, ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum]
when: (op in ["Flatten", "Squeeze", "Unsqueeze", "Gather"] or attr("keepdims") == 0) and channels_last and misleads
effect: [wrong, run]
message: >-
  {op} leaves its result on other axes than {misleads} expects, in a part of the graph that is channels-last
why: >-
  After a convolution and a Transpose to N,H,W,C, the importer keeps tensors channels-last and converts layers
  differently. There Flatten does nothing, keepdims=0 is ignored, and Squeeze and Unsqueeze move the data for only
  some ranks and axes. A dense layer or a Reshape straight after hides that.
remedy: Change the rank with Reshape.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNHWCToNHWC.cs (InstantiateRewriterNHWCToNHWC)
cases:
  - title: Flatten, Squeeze or Unsqueeze
    ops: [Flatten, Squeeze, Unsqueeze]
    fix: to-reshape
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          f = Flatten(t)
          y = Softmax<axis=1>(f)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[224,3] m> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          f = Flatten(t)
          y = MatMul(f, m)
        }
  - title: Gather
    ops: [Gather]
    fix: plain-gather
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, int64 i = {1}, int64[2] s = {56,4}> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          u = Reshape(t, s)
          g = Gather<axis=1>(u, i)
          y = Softmax<axis=0>(g)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, int64 i = {1}> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          g = Gather<axis=3>(t, i)
          y = Softmax<axis=1>(g)
        }
  - title: A reduction drops its axes
    fix: keep-dims
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          m = ReduceMean<axes=[3], keepdims=0>(t)
          y = Softmax<axis=2>(m)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          m = ReduceMean<axes=[3]>(t)
          y = Softmax<axis=2>(m)
        }
