id: opencv/resize-opset-18
title: Resize ignores antialiasing, cropping or the aspect ratio
ops: [Resize]
when: >-
  (before("5.1") or coordinates == "align_corners") and ((resize_extras and (min(zoom) < 1 if known(zoom) and
  attr("antialias") else True)) or coordinates == "half_pixel_symmetric" or (coordinates == "tf_crop_and_resize" and
  before("5")))
effect: wrong
why: These modes are refused or ignored.
remedy: Export without them.
fix: resize-to-matmul
source: survey
examples:
  opset: 18
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,0.5,0.5}> {
      y = Resize<mode="linear", coordinate_transformation_mode="align_corners", antialias=1>(x, , s)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,0.5,0.5}> {
      y = Resize<mode="linear", coordinate_transformation_mode="align_corners">(x, , s)
    }
