id: opencv/pad-form
title: Pad has negative amounts, axes or a blank value
versions: <5
ops: [Pad]
when: given(3) or min(pads + [0]) < 0 or (blank(2) and before("4.8"))
effect: load
why: The importer reads one amount that is not negative for each end of each axis.
remedy: List every axis, and crop with Slice.
fix: [plain-pad, pad-to-concat, pad-to-gather]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2387 (ONNXImporter::parsePad)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[4] p = {0,-1,0,1}> { y = Pad(x, p) }
  good: |
    (float[4,6] x) => (y) <int64[4] p = {0,1,0,1}> { y = Pad(x, p) }
