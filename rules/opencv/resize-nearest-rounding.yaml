id: opencv/resize-nearest-rounding
title: Nearest Resize ignores its rounding mode
versions: <5
ops: [Resize]
when: |
  opset >= 11 and attr("mode") == "nearest" and rank(0) == 4 and known(zoom) and max(zoom) + min(zoom) != 2
  and [coordinates, attr("nearest_mode")] not in [["asymmetric", "floor"], ["tf_half_pixel_for_nn", "floor"]]
  and not ("round" in attr("nearest_mode") and (
    (whole_zoom and (coordinates != "asymmetric" or max(zoom) <= 2)) or (coordinates == "align_corners" and not given(3))
  ))
effect: wrong
why: OpenCV rounds down, or to nearest with aligned corners, whatever nearest_mode says.
remedy: Export with asymmetric coordinates and floor, as PyTorch does.
fix: resize-to-matmul
source: survey
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="ceil">(x, , s)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , s)
    }
