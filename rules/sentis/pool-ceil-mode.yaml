id: sentis/pool-ceil-mode
title: Pooling ignores ceil_mode
ops: [MaxPool, AveragePool]
when: rounds_up
effect: wrong
why: The importer warns and rounds down, so the last row or column is lost.
remedy: Pad the input so that the windows fit.
fix: [explicit-pads, pool-to-slices]
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x) }
