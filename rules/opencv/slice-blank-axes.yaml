id: opencv/slice-blank-axes
title: Slice has a blank axes input
ops: [Slice]
when: blank(3) and (before("4.9") or (since("5") and n_in == 4))
effect: load
why: The importer looks the empty name up.
remedy: Name the axes.
fix: plain-slice
source: https://github.com/opencv/opencv/blob/4.8.1/modules/dnn/src/onnx/onnx_importer.cpp#L1269 (ONNXImporter::parseSlice)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] s = {1}> { y = Slice(x, a, b, , s) }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] s = {1}> { y = Slice(x, a, b, s, s) }
