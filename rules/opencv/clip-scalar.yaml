id: opencv/clip-scalar
title: Clip of a scalar that is not a float32 gives garbage
versions: ">=5.1"
ops: [Clip]
when: rank(0) == 0 and dtype(0) not in ["float32", "float16"]
even_if_folded: true
effect: wrong
why: For these types the layer calls cv::max and cv::min, which do not write a result without axes in place.
remedy: Clip a tensor of shape [1], or use Max and Min.
fix: [fold-constants, clip-to-min-max]
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/clip_layer.cpp#L201 (ClipLayerImpl::forward)
examples:
  bad: |
    (int64 x) => (y) <int64 a = {-1}, int64 b = {1}> { y = Clip(x, a, b) }
  good: |
    (int64[1] x) => (y) <int64 a = {-1}, int64 b = {1}> { y = Clip(x, a, b) }
