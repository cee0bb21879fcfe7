id: opencv/pool-ceil-mode
title: Pooling with ceil_mode gets the last window wrong
versions: <5.1
ops: [MaxPool, AveragePool]
when: attr("ceil_mode", 0) == 1
effect: wrong
why: >-
  A window that starts in the padding is kept, VALID padding overrides ceil_mode, and 5.0 counts the overhang into an
  average.
remedy: Write the pads out, without ceil_mode.
fix: [explicit-pads, pool-to-slices]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/pooling_layer.cpp#L1370 (PoolingLayerImpl::getMemoryShapes)
cases:
  - title: ceil_mode is not read at all
    versions: <4.5.5
    when: rounds_up
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>(x) }
      good: |
        (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], ceil_mode=0>(x) }
  - title: The last window starts in the padding
    versions: ">=4.5.5"
    when: |
      attr("auto_pad") == "NOTSET" and not dilated and any(
        last_start(k) >= shape(0)[k + 2] + pad_before(k) and (since("5") or pad_before(k) == 0)
        for k in range(len(kernel)))
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], pads=[0,0,1,1], ceil_mode=1>(x) }
      good: |
        (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], pads=[0,0,1,1]>(x) }
  - title: VALID padding overrides ceil_mode
    versions: ">=4.5.5,<5"
    when: attr("auto_pad") == "VALID" and rounds_up
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], auto_pad="VALID", ceil_mode=1>(x) }
      good: |
        (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>(x) }
  - title: The overhang counts into an average
    versions: ">=5"
    when: attr("auto_pad") == "NOTSET" and rounds_up and attr("count_include_pad", 0) == 1
    examples:
      opset: 19
      bad: |
        (float[1,4,7,8] x) => (y) {
          y = AveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1, count_include_pad=1>(x)
        }
      good: |
        (float[1,4,7,8] x) => (y) {
          y = AveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1, count_include_pad=0>(x)
        }
