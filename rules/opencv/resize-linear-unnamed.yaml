id: opencv/resize-linear-unnamed
title: Linear Resize does not name its coordinates
ops: [Resize, Upsample]
when: >-
  attr("mode") in ["linear", "bilinear"] and not has("coordinate_transformation_mode") and (opset < 11 and exporter !=
  "pytorch" or before("5") and opset >= 11)
effect: load
why: >-
  The importer maps linear to its own mode only where the attribute is written, or, before opset 11, where the
  producer is PyTorch.
remedy: Write coordinate_transformation_mode out, at opset 11 or later.
fix: [explicit-attributes, resize-to-matmul]
source: survey
examples:
  opset: 9
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Upsample<mode="linear">(x, s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Upsample<mode="nearest">(x, s) }
