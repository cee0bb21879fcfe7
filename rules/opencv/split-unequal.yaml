id: opencv/split-unequal
title: Split ignores unequal sizes given as an input
versions: <4.8
ops: [Split]
when: >-
  (given(1) and len(distinct(value(1))) > 1) or (has("split") and len(distinct(attr("split"))) > 1 and attr("axis") <
  0 and larger_batch and since("4.6"))
effect: [wrong, load]
why: The importer assumes equal parts.
remedy: Use one Slice for each part.
fix: split-to-slices
source: https://github.com/opencv/opencv/blob/4.7.0/modules/dnn/src/onnx/onnx_importer.cpp#L1462 (ONNXImporter::parseSplit)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[2] s = {2,4}> {
      a, b = Split<axis=1>(x, s)
      y = Concat<axis=1>(b, a)
    }
  good: |
    (float[4,6] x) => (y) <int64[2] s = {3,3}> {
      a, b = Split<axis=1>(x, s)
      y = Concat<axis=1>(b, a)
    }
