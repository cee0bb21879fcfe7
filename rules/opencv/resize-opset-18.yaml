id: opencv/resize-opset-18
title: Resize ignores antialiasing, cropping or the aspect ratio
ops: [Resize]
effect: wrong
why: These modes are refused or ignored.
remedy: Export without them.
fix: resize-to-matmul
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2680 (ONNXImporter::parseResize)
cases:
  - title: It antialiases, or keeps the aspect ratio
    when: |
      resize_extras and (before("5.1") or coordinates == "align_corners")
      and (min(zoom) < 1 if known(zoom) and attr("antialias") else True)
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
  - title: The coordinates are half_pixel_symmetric
    versions: <5.1
    when: coordinates == "half_pixel_symmetric"
    examples:
      opset: 19
      bad: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
          y = Resize<mode="linear", coordinate_transformation_mode="half_pixel_symmetric">(x, , s)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
          y = Resize<mode="linear", coordinate_transformation_mode="half_pixel">(x, , s)
        }
  - title: It crops; 5.x takes a constant region for rows and columns only
    when: coordinates == "tf_crop_and_resize" and (before("5") or (const(1) and size(1) != 4 and not computed(3)))
    effect: load
    fix: []
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[8] roi = {0,0,0.2,0.2,1,1,0.8,0.8}, int64[4] s = {1,4,3,3}> {
          y = Resize<mode="linear", coordinate_transformation_mode="tf_crop_and_resize">(x, roi, , s)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[8] roi = {0,0,0.2,0.2,1,1,0.8,0.8}, int64[4] s = {1,4,3,3}> {
          y = Resize<mode="linear", coordinate_transformation_mode="half_pixel">(x, roi, , s)
        }
