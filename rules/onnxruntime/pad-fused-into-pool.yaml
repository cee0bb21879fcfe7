id: onnxruntime/pad-fused-into-pool
title: A Pad is folded into a pool that cannot take it
versions: ">=1.17,<1.32"
ops: [AveragePool, MaxPool]
when: opset < 21 and n_out == 1 and absorbs_pad
effect: wrong
why: >-
  The optimiser adds the Pad's amounts to the pool's own pads. A maximum leaves those out, where the zeros took part, and
  no pool may have pads as large as its window.
remedy: Turn off Pad_Fusion, or use 1.32.
fix: keep-operand-whole
source: https://github.com/microsoft/onnxruntime/blob/002469275374/onnxruntime/core/optimizer/pad_fusion.cc (PadFusion::SatisfyCondition)
cases:
  - title: Padding as large as the window
    when: >-
      (op == "MaxPool" or since("1.19")) and any(
      max(fused_pad(k, 0), fused_pad(k, 1)) >= kernel[k] for k in range(len(kernel)))
    effect: load
    says: Pad should be smaller than kernel
    message: "{op} gets pads as large as its window from the Pad before it"
    examples:
      bad: |
        (float[1,2,6,6] x) => (y) <int64[8] p = {0,0,2,2,0,0,2,2}> {
          t = Pad(x, p) y = MaxPool<kernel_shape=[2,2], pads=[0,0,0,0]>(t) }
      good: |
        (float[1,2,6,6] x) => (y) <int64[8] p = {0,0,2,2,0,0,2,2}> {
          t = Pad<mode="edge">(x, p) y = MaxPool<kernel_shape=[2,2], pads=[0,0,0,0]>(t) }
  - title: Negative values beside the zeros
    ops: [MaxPool]
    when: producer(0).signed_input(0)
    message: MaxPool loses the zeros of the Pad before it, so it gives negative values at the border
    examples:
      bad: |
        (float[1,2,6,6] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> {
          t = Pad(x, p) y = MaxPool<kernel_shape=[2,2], pads=[0,0,0,0]>(t) }
      good: |
        (float[1,2,6,6] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> {
          r = Relu(x) t = Pad(r, p) y = MaxPool<kernel_shape=[2,2], pads=[0,0,0,0]>(t) }
