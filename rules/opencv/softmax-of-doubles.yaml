id: opencv/softmax-of-doubles
title: Softmax has no kernel for float64
versions: ">=5"
ops: [Softmax, LogSoftmax]
when: dtype(0) == "float64"
even_if_folded: true
effect: [run, load]
why: 5.x keeps doubles as they are, and the kernel takes only float32.
remedy: Cast to float32 first.
fix: [fold-constants, widen-floats]
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/cpu_kernels/activation_kernels.simd.hpp#L357 (softmax_)
examples:
  bad: |
    (double[4,6] x) => (y) { y = Softmax<axis=1>(x) }
  good: |
    (float[4,6] x) => (y) { y = Softmax<axis=1>(x) }
