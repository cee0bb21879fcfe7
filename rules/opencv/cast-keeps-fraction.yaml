id: opencv/cast-keeps-fraction
title: Cast does not round, or make booleans
versions: <5.1
ops: [Cast]
when: not const(0)
effect: wrong
why: Every tensor is float32, and Cast is imported as Identity. 5.0 has types, but no 8-bit floats.
remedy: Round towards zero with Floor first.
fix: truncate-before-cast
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2473 (ONNXImporter::parseCast)
cases:
  - title: Floats become integers
    versions: <5
    when: >-
      "int" in out_dtype and not whole_numbers(0)
    examples:
      bad: |
        (float[4,6] x) => (y) {
          m = Exp(x)
          y = Cast<to=7>(m)
        }
      good: |
        (float[4,6] x) => (y) {
          m = Floor(x)
          y = Cast<to=7>(m)
        }
  - title: Floats become booleans
    versions: <5
    when: >-
      out_dtype == "bool" and floating(0) and (graph_output or any(c != "Where" or c.slots(this) != [0] for c in
      consumers))
    examples:
      bad: |
        (float[4,6] x) => (y) {
          b = Cast<to=9>(x)
          y = Cast<to=1>(b)
        }
      good: |
        (float[4,6] x) => (y) {
          b = Cast<to=1>(x)
          y = Cast<to=1>(b)
        }
  - title: The result is a string or an 8-bit float
    when: out_dtype == "float8e4m3fn" or (out_dtype == "string" and before("5"))
    effect: [wrong, run, load]
    fix: []
    examples:
      opset: 19
      bad: |
        (float[4,6] x) => (y) {
          b = Cast<to=17>(x)
          y = Cast<to=1>(b)
        }
      good: |
        (float[4,6] x) => (y) {
          b = Cast<to=1>(x)
          y = Cast<to=1>(b)
        }
  - title: Integers become booleans that are returned or counted
    versions: <5
    when: out_dtype == "bool" and integer(0) and (graph_output or "Cast" in consumers) and not from_mask(0)
    examples:
      bad: |
        (int64[4,6] x) => (y) { y = Cast<to=9>(x) }
      good: |
        (bool[4,6] x) => (y) { y = Cast<to=9>(x) }
