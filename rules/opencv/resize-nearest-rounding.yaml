id: opencv/resize-nearest-rounding
title: Nearest Resize ignores its rounding mode
versions: <5
ops: [Resize]
when: opset >= 11 and attr("mode") == "nearest" and rank(0) == 4 and known(zoom) and max(zoom) + min(zoom) != 2
effect: wrong
why: OpenCV rounds down, or to nearest with aligned corners, whatever nearest_mode says.
remedy: Export with asymmetric coordinates and floor, as PyTorch does.
fix: resize-to-matmul
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/resize_layer.cpp#L138 (ResizeLayerImpl::forward)
cases:
  - title: Rounding up, or down in coordinates that OpenCV does not floor
    when: |
      "round" not in attr("nearest_mode")
      and not samples_as("asymmetric", "floor") and not samples_as("tf_half_pixel_for_nn", "floor")
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
          y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="ceil">(x, , s)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
          y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , s)
        }
  - title: Rounding to nearest, where that picks other pixels
    when: |
      "round" in attr("nearest_mode")
      and not (whole_zoom and (coordinates != "asymmetric" or max(zoom) <= 2))
      and not (coordinates == "align_corners" and not given(3))
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,3,3}> {
          y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="round_prefer_floor">(x, , s)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
          y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="round_prefer_floor">(x, , s)
        }
