id: opencv/expand-fusion
title: The importer crashes on the shape that PyTorch writes for expand
versions: ">=4.9"
ops: [Where]
when: fills_in_sizes and producer(1).producer(0) and producer(1).producer(0).attrs == []
even_if_folded: true
effect: crash
why: >-
  To simplify the pattern, the importer takes the node before ConstantOfShape for a Constant and reads its first
  attribute. PyTorch puts a Shape node there, which has none.
remedy: Export with `do_constant_folding=True`, or store the shape as a constant.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L1476 (ExpandSubgraph::match)
examples:
  bad: |
    (float[1,3] x) => (y) {
      s = Constant<value=int64[2] {2,3}>()
      m = Constant<value=int64 {-1}>()
      n = Shape(s)
      ones = ConstantOfShape<value=int64[1] {1}>(n)
      p = Mul(ones, m)
      e = Equal(s, p)
      w = Where(e, ones, s)
      y = Expand(x, w)
    }
  good: |
    (float[1,3] x) => (y) <int64[2] s = {2,3}> { y = Expand(x, s) }
