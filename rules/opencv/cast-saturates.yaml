id: opencv/cast-saturates
title: Cast of a constant saturates where it should wrap around
ops: [Cast]
when: >-
  out_dtype == "uint8" and integer(0) and const(0) and known(value(0)) and any(v < 0 or v > 255 for v in value(0))
even_if_folded: true
effect: [wrong, load, run]
why: Cast is Mat::convertTo, which clamps to the range of the type. The standard drops the high bits, so -1 becomes 255.
remedy: Store the constant in its final type.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2467 (ONNXImporter::parseCast)
examples:
  bad: |
    (uint8[4,6] x) => (y) <int64 c = {-100}> {
      u = Cast<to=2>(c)
      y = Max(x, u)
    }
  good: |
    (uint8[4,6] x) => (y) <int64 c = {100}> {
      u = Cast<to=2>(c)
      y = Max(x, u)
    }
