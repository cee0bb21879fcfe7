id: opencv/resize-linear-unnamed
title: Linear Resize does not name its coordinates
ops: [Resize, Upsample]
when: >-
  attr("mode") in ["linear", "bilinear"] and not has("coordinate_transformation_mode") and (opset < 11 or before("5"))
effect: {"<5": load, ">=5": [load, wrong]}
why: The importer maps linear to its own mode only where the attribute is written and so never before opset 11.
remedy: Write coordinate_transformation_mode out, at opset 11 or later.
fix: [explicit-attributes, resize-to-matmul]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2677 (ONNXImporter::parseResize)
examples:
  opset: 9
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Upsample<mode="linear">(x, s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Upsample<mode="nearest">(x, s) }
