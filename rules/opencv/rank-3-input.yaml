id: opencv/rank-3-input
title: Python passes a rank-3 array as an image with channels
versions: <4.11
scope: model
when: any(rank_of(name) == 3 and 1 < shape_of(name)[2] <= 512 for name in model_inputs)
effect: usage
aid: nd-mat
why: >-
  The binding takes the last axis of a 3-D array for channels, so the network gets a 2-D Mat and fails, often in a
  MatMul, or computes garbage. C++ callers are not affected.
remedy: Pass `cv2.Mat(a, wrap_channels=False)` to setInput.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/python/src2/cv2_convert.cpp#L176 (pyopencv_to)
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = Softmax<axis=2>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = Softmax<axis=2>(x) }
