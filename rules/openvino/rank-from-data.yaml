id: openvino/rank-from-data
title: A rank depends on values
effect: load
says: dynamic rank
why: The CPU plugin needs the rank of each tensor when it compiles, and does not work it out from the number of axes.
remedy: Make the axes a constant.
source: https://github.com/openvinotoolkit/openvino/blob/master/src/plugins/intel_cpu/src/node.cpp (Node::Node)
cases:
  - title: Computed axes
    ops: [Unsqueeze]
    when: given(1) and not foldable(1)
    examples:
      bad: |
        (float[3,4] x, int64[1] a) => (float[?,?,?] y) { y = Unsqueeze(x, a) }
      good: |
        (float[3,4] x) => (y) <int64[1] a = {1}> { y = Unsqueeze(x, a) }
  - title: Branches of different ranks
    ops: [If]
    when: not foldable(0) and body_ranks("then_branch") != body_ranks("else_branch")
    message: The branches of this If give different ranks
    remedy: Reshape in one branch, so that both give the same rank.
    examples:
      bad: |
        (bool c, float[2,1] x) => (float y) { r = If(c) <then_branch = t () => (float[2,1] a) { a = Neg(x) },
          else_branch = e () => (float[2] b) { b = Squeeze(x) }>  y = ReduceSum<keepdims=0>(r) }
      good: |
        (bool c, float[2,1] x) => (float y) { r = If(c) <then_branch = t () => (float[2,1] a) { a = Neg(x) },
          else_branch = e () => (float[2,1] b) { b = Abs(x) }>  y = ReduceSum<keepdims=0>(r) }
