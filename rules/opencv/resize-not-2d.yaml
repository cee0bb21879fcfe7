id: opencv/resize-not-2d
title: Resize works on more than rows and columns
ops: [Resize, Upsample]
even_if_folded: true
effect: load
why: The layer takes a rank-4 tensor with a scale for each axis, and scales the last two.
remedy: Add or move axes around the Resize.
fix: [resize-to-matmul, fold-constants]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2705 (ONNXImporter::parseResize)
cases:
  - title: The tensor is not an image
    when: rank(0) != 4
    effect: {"<5": load, ">=5": run}
    examples:
      bad: |
        (float[1,4,8] x) => (y) <float[3] s = {1,1,2}> {
          y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , s)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
          y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , s)
        }
  - title: The batch or the channels are scaled
    when: known(zoom) and zoom[:2] != [1, 1]
    effect: wrong
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,2,2,2}> {
          y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , s)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
          y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , s)
        }
  - title: The axes are not rows and then columns
    versions: ">=5.0,<5.1"
    when: has("axes") and positive_axes != [2, 3] and len(axes) == 2 and not const(n_in - 1)
    effect: wrong
    examples:
      opset: 18
      bad: |
        (float[1,1,4,6] x) => (float[1,1,H,W] y) <int64[2] zoom = {2,3}> {
          shape = Shape<start=2>(x)
          sizes = Mul(shape, zoom)
          y = Resize<mode="nearest", axes=[3,2]>(x, , , sizes)
        }
      good: |
        (float[1,1,4,6] x) => (float[1,1,H,W] y) <int64[2] zoom = {2,3}> {
          shape = Shape<start=2>(x)
          sizes = Mul(shape, zoom)
          y = Resize<mode="nearest", axes=[2,3]>(x, , , sizes)
        }
  - title: Constant scales or sizes are given for some axes only
    when: has("axes") and const(n_in - 1)
    effect: {"<5": load, ">=5": [run, load]}
    examples:
      opset: 18
      bad: |
        (float[1,4,7,8] x) => (y) <float[2] s = {2,2}> { y = Resize<mode="nearest", axes=[2,3]>(x, , s) }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="nearest">(x, , s) }
