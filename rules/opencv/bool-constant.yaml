id: opencv/bool-constant
title: A constant is boolean
versions: <5
when: any(literal(i) and dtype(i) == "bool" for i in inputs)
even_if_folded: true
effect: load
says: BOOL
why: The importer cannot read a BOOL tensor. Attention masks are the usual source.
remedy: Store the mask as floats.
fix: [fold-constants, where-to-arithmetic, compute-in-float, bool-constants]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L1857 (getMatFromTensor)
examples:
  bad: |
    (float[4,6] x) => (y) <bool[4,6] m> {
      f = Cast<to=1>(m)
      y = Mul(x, f)
    }
  good: |
    (float[4,6] x) => (y) <float[4,6] m> {
      f = Cast<to=1>(m)
      y = Mul(x, f)
    }
