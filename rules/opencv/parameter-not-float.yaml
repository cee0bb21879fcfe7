id: opencv/parameter-not-float
title: A bound of Clip or the value of Pad is read as float32 bits
versions: <5
effect: [wrong, load]
why: >-
  The importer reads the constant as a float32 without converting it. An integer then becomes almost zero, or NaN if it
  is negative. PyTorch writes the bounds of a half-precision clamp as Casts, which give such constants too.
remedy: Clip or pad in float32.
source:
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L1795 (ONNXImporter::parseClip)
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2404 (ONNXImporter::parsePad)
cases:
  - title: Clip has integer bounds
    versions: ">=4.7"
    ops: [Clip]
    when: integer(0) and any(const(i) and value(i) != [0] for i in inputs if i > 0)
    fix: clip-to-min-max
    examples:
      bad: |
        (int32[4,6] x) => (y) <int32 a = {1}, int32 b = {5}> { y = Clip(x, a, b) }
      good: |
        (float[4,6] x) => (y) <float a = {0}, float b = {1}> { y = Clip(x, a, b) }
  - title: Pad has an integer value
    ops: [Pad]
    when: integer(0) and const(2) and value(2) != [0] and attr("mode") == "constant" and not descends_from(0, ["QuantizeLinear"])
    fix: pad-to-concat
    examples:
      bad: |
        (int32[4,6] x) => (y) <int64[4] p = {0,1,0,1}, int32 v = {3}> { y = Pad(x, p, v) }
      good: |
        (int32[4,6] x) => (y) <int64[4] p = {0,1,0,1}, int32 v = {0}> { y = Pad(x, p, v) }
  - title: The constant is cast to another type of float
    versions: ">=4.7"
    ops: [Clip, Pad]
    when: floating(0) and any(not_float32(i) and floating(i) for i in inputs if i > 0)
    fix: fold-constants
    examples:
      bad: |
        (float16[4,6] x) => (y) <float a = {-0.5}, float b = {0.5}> {
          c = Cast<to=10>(a)
          d = Cast<to=10>(b)
          y = Clip(x, c, d)
        }
      good: |
        (float[4,6] x) => (y) <float a = {-0.5}, float b = {0.5}> { y = Clip(x, a, b) }
