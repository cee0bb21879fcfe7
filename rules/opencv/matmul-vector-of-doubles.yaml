id: opencv/matmul-vector-of-doubles
title: MatMul has a float64 vector
versions: ">=5.1"
ops: [MatMul]
when: dtype(0) == "float64" and min(rank(0), rank(1)) == 1
even_if_folded: true
effect: [run, load]
why: The kernel for doubles reads the sizes of the last two axes of each operand.
remedy: Give the vector a second axis of length 1.
fix: [fold-constants, matmul-in-2d, vector-as-row]
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/matmul_layer.cpp#L429 (MatMulLayerImpl::forwardDouble)
examples:
  bad: |
    (double[2,3] x, double[3] v) => (y) { y = MatMul(x, v) }
  good: |
    (double[2,3] x, double[3,1] v) => (y) { y = MatMul(x, v) }
