id: barracuda/last-negative-axis
title: A negative axis in a channels-last region
versions: ">=3"
ops: [Softmax, LogSoftmax, Concat, Gather, ArgMax, ArgMin, ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum]
when: |
  channels_last and rank(0) > 1 and any(
    a < 0 and [rank(0), a] not in [[2, -1], [3, -3]] and (op == "Concat" or shape(0)[a] > 1)
    for a in (axes if "Reduce" in op else [attr("axis")] if has("axis") else [])
  )
effect: wrong
message: >-
  {op} counts its axis from the end, in a part of the graph that is channels-last
why: >-
  After a convolution and a Transpose to N,H,W,C, the importer keeps tensors channels-last and converts layers
  differently. There it does not add the rank to a negative axis, which then names an unused one: Softmax gives ones,
  a reduction does nothing, and Concat stacks.
remedy: Count the axis from the front.
fix: explicit-attributes
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNHWCToNHWC.cs (ConvertAxisNHWC)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
      c = Conv(x, w)
      t = Transpose<perm=[0,2,3,1]>(c)
      y = Softmax<axis=-1>(t)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
      c = Conv(x, w)
      t = Transpose<perm=[0,2,3,1]>(c)
      y = Softmax<axis=3>(t)
    }
