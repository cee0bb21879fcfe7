id: opencv/matmul-keeps-axis
title: A product with a constant vector keeps an axis that a later node does not expect
versions: <5
ops: [MatMul]
when: |
  const(1) and rank(1) == 1 and rank(0) > 2 and any(
    c == "Transpose" or (c in ["ArgMax", "ArgMin", "LogSoftmax", "Softmax"] and c.attr("axis") < 0)
    or ((c == "Concat" or c.broadcasts) and any(c.producer(i) != this and c.size(i) > 1 for i in c.inputs))
    for c in consumers)
effect: [load, run, wrong]
why: A constant vector is held as a column, so the product ends in an axis of length 1 that the standard drops.
remedy: Multiply by a column, and reshape the result.
fix: matmul-in-2d
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/matmul_layer.cpp#L62 (MatMulLayerImpl::getMemoryShapes)
examples:
  bad: |
    (float[3,4,2] x) => (y) <float[2] w> {
      m = MatMul(x, w)
      y = Softmax<axis=-1>(m)
    }
  good: |
    (float[3,4,2] x) => (y) <float[2] w> {
      m = MatMul(x, w)
      y = Softmax<axis=1>(m)
    }
