id: openvino/resize-form
title: Resize has a setting of opset 18 or 19
ops: [Resize]
effect: load
why: The importer refuses some later settings, and the kernels that it chooses do no antialiasing.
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
