id: tensorrt/resize-sizes
title: Resize has sizes in a form that the parser misreads
ops: [Resize]
when: given(3)
effect: load
why: >-
  With `tf_half_pixel_for_nn` the parser reads the scales alone. With `axes` and constant sizes it takes the other axes
  to be static.
remedy: Give scales, or a size for every axis.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Resize)
cases:
  - title: The mode tf_half_pixel_for_nn
    when: coordinates == "tf_half_pixel_for_nn"
    examples:
      opset: 11
      bad: |
        (float[1,2,4,4] x) => (y) <int64[4] s = {1,2,8,8}, float[0] e = {}> {
          y = Resize<coordinate_transformation_mode="tf_half_pixel_for_nn">(x, e, e, s)
        }
      good: |
        (float[1,2,4,4] x) => (y) <int64[4] s = {1,2,8,8}, float[0] e = {}> { y = Resize(x, e, e, s) }
  - title: Constant sizes for some axes, while another is dynamic
    when: has("axes") and const(3) and any(varies(0, k) for k in range(rank(0)) if k not in positive_axes)
    examples:
      opset: 18
      bad: |
        (float[N,2,4,4] x) => (y) <int64[2] s = {8,8}> { y = Resize<axes=[2,3]>(x, , , s) }
      good: |
        (float[N,2,4,4] x) => (y) <float[2] s = {2,2}> { y = Resize<axes=[2,3]>(x, , s) }
