id: ncnn/resize-form
title: Resize has a form that PyTorch's interpolate has not
ops: [Resize, Upsample]
effect: load
why: >-
  pnnx maps the node to interpolate, which rounds down, resizes no channels, and centres its pixels unless it aligns the
  corners.
remedy: Resize as interpolate does.
fix: resize-to-matmul
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_interpolate.cpp
cases:
  - title: Another way to round
    when: has("nearest_mode") and attr("nearest_mode") != "floor"
    says: not exists or registered
    message: Resize rounds with {attr("nearest_mode")}
    examples:
      bad: |
        (float[1,2,4,4] x) => (y) <float[4] s = {1, 1, 2, 2}> { y = Resize<mode="nearest",
          coordinate_transformation_mode="asymmetric", nearest_mode="ceil">(x, , s) }
      good: |
        (float[1,2,4,4] x) => (y) <float[4] s = {1, 1, 2, 2}> { y = Resize<mode="nearest",
          coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , s) }
  - title: Interpolation from the corner of a pixel
    when: attr("mode") != "nearest" and coordinates == "asymmetric"
    effect: [wrong, load]
    message: "{op} has asymmetric coordinates, which pnnx takes for half_pixel"
    examples:
      bad: |
        (float[1,2,4,4] x) => (y) <float[4] s = {1, 1, 2, 2}> { y = Resize<mode="linear",
          coordinate_transformation_mode="asymmetric">(x, , s) }
      good: |
        (float[1,2,4,4] x) => (y) <float[4] s = {1, 1, 2, 2}> { y = Resize<mode="linear",
          coordinate_transformation_mode="half_pixel">(x, , s) }
