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
  - title: No mode
    when: not has("mode") and out_shape != shape(0)
    says: not exists or registered
    message: "{op} leaves its mode to the default"
    fix: explicit-attributes
    examples:
      bad: |
        (float[1,2,4,4] x) => (y) <float[4] s = {1, 1, 2, 2}> { y = Resize(x, , s) }
      good: |
        (float[1,2,4,4] x) => (y) <float[4] s = {1, 1, 2, 2}> { y = Resize<mode="nearest">(x, , s) }
  - title: The first two axes
    when: rank(0) < 3 or out_shape[:2] != shape(0)[:2]
    says: not exists or registered
    message: "{op} works on the batch or the channels"
    examples:
      bad: |
        (float[1,2,4,4] x) => (y) <float[4] s = {1, 2, 2, 2}> { y = Resize<mode="nearest">(x, , s) }
      good: |
        (float[1,2,4,4] x) => (y) <float[4] s = {1, 1, 2, 2}> { y = Resize<mode="nearest">(x, , s) }
  - title: A volume
    when: rank(0) == 5 and out_shape != shape(0)
    effect: [wrong, load, run]
    message: ncnn cannot resize a volume
    remedy: Resize the planes as a batch of images, and the third axis on its own.
    fix: []
    examples:
      bad: |
        (float[1,2,3,4,4] x) => (y) <float[5] s = {1, 1, 2, 2, 2}> { y = Resize<mode="linear">(x, , s) }
      good: |
        (float[1,2,4,4] x) => (y) <float[4] s = {1, 1, 2, 2}> { y = Resize<mode="linear">(x, , s) }
  - title: The nearest pixel by other coordinates
    ops: [Resize]
    when: opset >= 11 and attr("mode") == "nearest" and not samples_by_floor
    effect: wrong
    message: Resize has {coordinates} coordinates, and ncnn picks other pixels
    examples:
      bad: |
        (float[1,2,4,4] x) => (y) <int64[4] s = {1, 2, 7, 7}> { y = Resize<mode="nearest">(x, , , s) }
      good: |
        (float[1,2,4,4] x) => (y) <int64[4] s = {1, 2, 8, 8}> { y = Resize<mode="nearest">(x, , , s) }
