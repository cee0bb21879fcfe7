id: opencv/range-of-floats
title: Range counts in floats
versions: ">=4.7,<4.10"
ops: [Range]
when: floating(0)
even_if_folded: true
effect: load
why: The importer folds the node, and asserts that its three inputs are integers.
remedy: Count in integers and cast, or store the result.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/4.9.0/modules/dnn/src/onnx/onnx_importer.cpp (ONNXImporter::parseRange)
examples:
  bad: |
    (float[4,6] x) => (y) <float first = {0}, float end = {6}, float step = {1}> {
      r = Range(first, end, step)
      y = Add(x, r)
    }
  good: |
    (float[4,6] x) => (y) <int64 first = {0}, int64 end = {6}, int64 step = {1}> {
      i = Range(first, end, step)
      r = Cast<to=1>(i)
      y = Add(x, r)
    }
