id: onnxruntime/pad-fused-into-averagepool
title: A Pad is folded into an AveragePool that does not count padding
versions: ">=1.19,<1.21"
ops: [AveragePool]
when: attr("count_include_pad") == 0 and opset < 22 and absorbs_pad
effect: wrong
why: The optimiser moves the zeros into the pool's own pads, which the pool then leaves out of its mean.
remedy: Set count_include_pad to 1 if the pool has no pads of its own, or use 1.21.
fix: pool-to-slices
source: https://github.com/microsoft/onnxruntime/pull/23190
examples:
  bad: |
    (float[1,2,6,6] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> {
      t = Pad(x, p)
      y = AveragePool<kernel_shape=[3,3], pads=[0,0,0,0]>(t)
    }
  good: |
    (float[1,2,6,6] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> {
      t = Pad(x, p)
      y = AveragePool<kernel_shape=[3,3], count_include_pad=1>(t)
    }
