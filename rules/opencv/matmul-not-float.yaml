id: opencv/matmul-not-float
title: MatMul has no kernel for doubles or integers
versions: ">=5.0,<5.1"
ops: [MatMul]
when: dtype(0) in ["float64", "int32", "int64"]
effect: [run, load]
why: 5.0 keeps each tensor in its own type, and the layer has only the float32 kernel.
remedy: Multiply in float32.
fix: [compute-in-float, widen-floats]
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/matmul_layer.cpp#L219 (MatMulLayerImpl::forward)
examples:
  bad: |
    (double[2,3] x, double[3,4] z) => (y) { y = MatMul(x, z) }
  good: |
    (float[2,3] x, float[3,4] z) => (y) { y = MatMul(x, z) }
