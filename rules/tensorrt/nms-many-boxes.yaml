id: tensorrt/nms-many-boxes
title: NonMaxSuppression looks at only 5000 boxes
versions: ">=8.5"
ops: [NonMaxSuppression]
when: known(shape(0)) and shape(0)[1] > 5000
effect: usage
why: >-
  Only the 5000 best boxes of each image are considered, and 2000 on some Jetsons. It matters when more than that pass
  the score threshold.
remedy: Keep the score threshold high enough.
source: https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h
examples:
  bad: |
    (float[1,8400,4] b, float[1,1,8400] s) => (y) <int64[1] k = {4}> { y = NonMaxSuppression(b, s, k) }
  good: |
    (float[1,100,4] b, float[1,1,100] s) => (y) <int64[1] k = {4}> { y = NonMaxSuppression(b, s, k) }
