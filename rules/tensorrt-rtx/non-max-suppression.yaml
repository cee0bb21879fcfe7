id: tensorrt-rtx/non-max-suppression
title: NonMaxSuppression parses and does not build
ops: [NonMaxSuppression]
when: "True"
effect: run
why: The builder has no kernel for the layer. Standard TensorRT does.
remedy: Suppress boxes outside the engine.
source: survey
examples:
  bad: |
    (float[1,8,4] b, float[1,1,8] s) => (y) <int64[1] k = {4}> { y = NonMaxSuppression(b, s, k) }
  good: |
    (float[1,8,4] b, float[1,1,8] s) => (y) { y = Relu(b) }
