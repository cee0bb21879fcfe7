id: ncnn/softmax-of-negated
title: Neg and Softmax are fused into an operator that ncnn lacks
ops: [Softmax]
when: producer(0) == "Neg" and len(producer(0).consumers) == 1 and not producer(0).graph_output
effect: load
says: F.softmin
why: pnnx takes the pair for PyTorch's softmin, and has no pass that turns that into a layer.
remedy: Multiply by -1 in place of the Neg.
fix: softmax-in-2d
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_softmin.cpp (F_softmin)
examples:
  bad: |
    (float[1,4,6] x) => (y) { n = Neg(x)  y = Softmax<axis=2>(n) }
  good: |
    (float[1,4,6] x) => (y) <float c = {-1}> { n = Mul(x, c)  y = Softmax<axis=2>(n) }
