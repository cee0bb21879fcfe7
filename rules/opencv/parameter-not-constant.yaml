id: opencv/parameter-not-constant
title: A parameter is only known at run time
versions: <5.1
when: (before("5") or op == "PRelu") and any(computed(i) for i in parameters)
effect: load
message: Input {[i for i in parameters if computed(i)][0]} of {op} must be known while loading
why: >-
  The 4.x importer reads shapes, axes, bounds and most weights while it loads. It refuses a computed one, or in a
  reduction ignores it.
remedy: Export the value as a constant, or fix the input sizes so that it becomes one.
fix: [fold-constants, constant-reshape, resize-to-scales, expand-by-arithmetic, clip-to-min-max, decompose]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L598 (ONNXImporter::getBlob)
cases:
  - title: A reduction ignores computed axes
    when: op[:6] == "Reduce"
    effect: [wrong, run, load]
    examples:
      bad: |
        (float[2,4,6] x, int64[1] a) => (float[A,B,C] y) { y = ReduceSum(x, a) }
      good: |
        (float[2,4,6] x) => (y) <int64[1] a = {1}> { y = ReduceSum(x, a) }
  - title: Any other operator refuses the input
    when: not (op == "Split" and before("4.8") and len(distinct(out_shape(k)[axis] for k in range(n_out))) == 1)
    examples:
      bad: |
        (float[1,4,7,8] x, float[4,1,1] s) => (y) { y = PRelu(x, s) }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,1,1] s> { y = PRelu(x, s) }
