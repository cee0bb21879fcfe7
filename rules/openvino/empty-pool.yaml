id: openvino/empty-pool
title: Pooling fails on an empty batch
ops: [AveragePool, LpPool, MaxPool]
trigger: {values: empty}
effect: run
message: "{op} fails when its batch is empty, as on a frame with no detections"
why: The shape inference of the pooling operators refuses a batch of zero.
remedy: Append a row before the node and drop it afterwards.
fix: append-dummy-row
source: https://github.com/openvinotoolkit/openvino/blob/093d26aacdcd/src/core/shape_inference/include/pooling_shape_inference_util.hpp (out_shape_infer)
examples:
  bad: |
    (float[40] s, float[40,2,4,4] b) => (float[K,2,3,3] y) <float t = {0}, int64[1] flat = {-1}> {
      g = Greater(s, t) n = NonZero(g) i = Reshape(n, flat) x = Gather(b, i)
      y = MaxPool<kernel_shape=[2,2]>(x)
    }
  good: |
    (float[4,2,4,4] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
