id: opencv/unsqueeze-several-axes
title: Unsqueeze adds several axes
versions: <5
ops: [Unsqueeze]
when: len(axes) > 1 or (before("4.7") and min(axes) < 0)
effect: load
why: >-
  On a computed tensor the importer takes one axis, and before 4.7 not a negative one. Most text models have such a
  node in their mask.
remedy: Use Reshape, or one axis at a time.
fix: [one-axis-at-a-time, to-reshape]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2281 (ONNXImporter::parseUnsqueeze)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[2] a = {1,2}> { y = Unsqueeze(x, a) }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {1}> { y = Unsqueeze(x, a) }
