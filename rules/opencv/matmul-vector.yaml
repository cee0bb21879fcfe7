id: opencv/matmul-vector
title: MatMul has a vector
versions: <5.1
ops: [MatMul]
when: (rank(0) == 1 and (since("4.7") or computed(1))) or (rank(1) == 1 and (computed(1) or since("5")))
effect: {"<4.7": load, ">=4.7,<4.9": [load, run], ">=4.9,<5": load, ">=5": run}
why: The layer needs two matrices.
remedy: Reshape the vector to a matrix.
fix: [matmul-in-2d, vector-as-row]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/matmul_layer.cpp#L62 (MatMulLayerImpl::getMemoryShapes)
examples:
  bad: |
    (float[4,6] x, float[6] w) => (y) { y = MatMul(x, w) }
  good: |
    (float[4,6] x, float[6,1] w) => (y) { y = MatMul(x, w) }
