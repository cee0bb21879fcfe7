id: openvino/resize-form
title: Resize has a setting that is refused or ignored
ops: [Resize]
effect: load
why: The importer refuses some settings and does not read others. The kernels that it chooses do no antialiasing.
remedy: Resize without that setting, or outside the model.
fix: resize-to-matmul
source: https://github.com/openvinotoolkit/openvino/blob/038cd4f152d5/src/frontends/onnx/frontend/src/op/resize.cpp (get_resize_attrs)
cases:
  - title: Antialiasing
    when: attr("antialias", 0) == 1 and attr("mode") != "nearest" and any(z < 1 for z in zoom)
    effect: wrong
    message: Resize ignores antialias
    examples:
      opset: 18
      bad: |
        (float[1,1,8,8] x) => (y) <float[4] s = {1, 1, 0.5, 0.5}> { y = Resize<mode="linear", antialias=1>(x, , s) }
      good: |
        (float[1,1,8,8] x) => (y) <float[4] s = {1, 1, 0.5, 0.5}> { y = Resize<mode="linear">(x, , s) }
  - title: A list of axes
    versions: "<2025.4"
    when: has("axes") and len(attr("axes")) < rank(0)
    message: Resize has a list of axes
    examples:
      opset: 18
      bad: |
        (float[1,1,8,8] x) => (y) <int64[2] s = {4, 4}> { y = Resize<mode="linear", axes=[2,3]>(x, , , s) }
      good: |
        (float[1,1,8,8] x) => (y) <float[4] s = {1, 1, 0.5, 0.5}> { y = Resize<mode="linear">(x, , s) }
  - title: Symmetric coordinates
    when: coordinates == "half_pixel_symmetric"
    message: Resize has half_pixel_symmetric coordinates
    examples:
      opset: 19
      bad: |
        (float[1,1,8,8] x) => (y) <float[4] s = {1, 1, 0.5, 0.5}> { y = Resize<mode="linear",
          coordinate_transformation_mode="half_pixel_symmetric">(x, , s) }
      good: |
        (float[1,1,8,8] x) => (y) <float[4] s = {1, 1, 0.5, 0.5}> { y = Resize<mode="linear">(x, , s) }
  - title: A kept aspect ratio
    when: attr("keep_aspect_ratio_policy", "stretch") != "stretch" and given(3) and out_shape[-size(3):] != value(3)
    effect: [wrong, load, run]
    message: Resize ignores keep_aspect_ratio_policy
    remedy: Give the sizes that the policy leads to.
    examples:
      opset: 18
      bad: |
        (float[1,2,6,8] x) => (y) <int64[2] s = {4, 4}> { y = Resize<mode="linear", axes=[2,3],
          keep_aspect_ratio_policy="not_larger">(x, , , s) }
      good: |
        (float[1,2,6,8] x) => (y) <int64[4] s = {1, 2, 3, 4}> { y = Resize<mode="linear">(x, , , s) }
  - title: A cubic kernel that leaves out what lies outside
    when: attr("exclude_outside", 0) == 1 and attr("mode") == "cubic" and out_shape != shape(0)
    effect: wrong
    message: Resize ignores exclude_outside
    examples:
      bad: |
        (float[1,2,6,6] x) => (y) <float[4] s = {1, 1, 0.5, 0.5}> { y = Resize<mode="cubic", exclude_outside=1>(x, , s) }
      good: |
        (float[1,2,6,6] x) => (y) <float[4] s = {1, 1, 0.5, 0.5}> { y = Resize<mode="cubic">(x, , s) }
  - title: A crop
    when: coordinates == "tf_crop_and_resize"
    message: Resize has tf_crop_and_resize coordinates
    remedy: Slice the region first.
    examples:
      bad: |
        (float[1,2,6,6] x) => (y) <float[8] r = {0, 0, 0.2, 0.2, 1, 1, 0.8, 0.8}, int64[4] s = {1, 2, 4, 4}> {
          y = Resize<mode="linear", coordinate_transformation_mode="tf_crop_and_resize">(x, r, , s) }
      good: |
        (float[1,2,6,6] x) => (y) <int64[4] s = {1, 2, 4, 4}> { y = Resize<mode="linear">(x, , , s) }
