id: opencv/pool-ceil-mode
title: Pooling with ceil_mode gets the last window wrong
versions: <5.1
ops: [MaxPool, AveragePool]
when: |
  attr("ceil_mode", 0) == 1 and (
    before("5") and rounds_up if attr("auto_pad") == "VALID"
    else attr("auto_pad") == "NOTSET" and (
      (rounds_up and attr("count_include_pad", 0) == 1 and since("5"))
      or any(
        (shape(0)[k + 2] + sum(pads[k::len(kernel)]) - kernel[k] + stride(k) - 1) // stride(k) * stride(k) >= shape(0)[k + 2] + sum(pads[k:k + 1])
        and (since("5") or sum(pads[k:k + 1]) == 0) and not dilated
        for k in range(len(kernel)))
    )
  )
effect: wrong
why: >-
  A window that starts in the padding is kept, VALID padding overrides ceil_mode, and 5.0 counts the overhang into an
  average.
remedy: Write the pads out, without ceil_mode.
fix: [explicit-pads, pool-to-slices]
source: survey
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], pads=[0,0,1,1], ceil_mode=1>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2], pads=[0,0,1,1]>(x) }
