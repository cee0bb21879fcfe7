id: barracuda/pool-ceil-mode
title: Pooling ignores ceil_mode
versions: ">=0.3"
ops: [MaxPool, AveragePool]
when: rounds_up and any(shape(0)[k + 2] + sum(pads[k::len(kernel)]) >= kernel[k] for k in range(len(kernel)))
effect: wrong
why: >-
  The importer warns and rounds down, so the last row or column is lost. It does no harm when the windows fit exactly.
remedy: Pad the input so that the windows fit.
fix: [explicit-pads, pool-to-slices]
source:
  - https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
  - https://github.com/Unity-Technologies/barracuda-release/issues/289
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[2,2], strides=[2,2]>(x) }
