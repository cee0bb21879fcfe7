id: opencv/resize-inexact-scale
title: Resize takes its scale from the rounded size
versions: <5.1
ops: [Resize]
when: |
  opset >= 11 and not given(3) and coordinates != "align_corners" and inexact_scale
  and not (attr("mode") == "nearest" and samples_as("asymmetric", "floor"))
effect: wrong
why: >-
  Where the scale does not give a whole size, OpenCV samples by the ratio of the sizes and the standard by the scale.
remedy: Give sizes instead of scales.
fix: resize-to-matmul
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/resize_layer.cpp#L99 (ResizeLayerImpl::finalize)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,1.5,1.5}> {
      y = Resize<mode="linear", coordinate_transformation_mode="half_pixel">(x, , s)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<mode="linear", coordinate_transformation_mode="half_pixel">(x, , s)
    }
