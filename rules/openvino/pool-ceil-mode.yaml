id: openvino/pool-ceil-mode
title: ceil_mode gives another size than the standard's
ops: [AveragePool, MaxPool]
when: attr("ceil_mode", 0) == 1
why: The shape inference rounds the size up and checks the window against the padded input, and no more.
remedy: Write the padding out, without ceil_mode.
fix: explicit-pads
effect: [wrong, load, run]
source: https://github.com/openvinotoolkit/openvino/blob/093d26aacdcd/src/core/shape_inference/include/pooling_shape_inference_util.hpp (append_spatial_shape)
cases:
  - title: A window that starts in the padding
    ops: [MaxPool]
    when: window_in_padding
    message: "{op} keeps a window that starts in the padding"
    examples:
      bad: |
        (float[1,2,5,5] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], pads=[1,1,1,1], ceil_mode=1>(x) }
      good: |
        (float[1,2,5,5] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>(x) }
  - title: A window that is larger than the input
    when: >-
      attr("auto_pad") == "NOTSET"
      and any(kernel[k] > shape(0)[k + 2] + sum(pads[k::len(kernel)]) for k in range(len(kernel)))
    effect: [load, run]
    message: "{op} has a window that is larger than its padded input"
    fix: shrink-window
    examples:
      bad: |
        (float[1,2,2,2] x) => (y) { y = MaxPool<kernel_shape=[3,3], strides=[2,2], ceil_mode=1>(x) }
      good: |
        (float[1,2,4,4] x) => (y) { y = MaxPool<kernel_shape=[3,3], strides=[2,2], ceil_mode=1>(x) }
