id: opencv/resize-blank-scales
title: Resize has sizes and blank scales
versions: <4.6
ops: [Resize]
when: given(3) and blank(2)
effect: load
why: The importer looks the empty name up.
remedy: Export at opset 11 or 12, or give scales.
fix: [resize-to-scales, resize-to-matmul]
source: https://github.com/opencv/opencv/blob/4.5.5/modules/dnn/src/onnx/onnx_importer.cpp#L2745 (ONNXImporter::parseResize)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <int64[4] s = {1,4,14,16}> {
      y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , , s)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<mode="nearest", coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , s)
    }
