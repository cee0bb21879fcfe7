id: opencv/shape-not-recorded
title: The importer has no shape for a tensor
versions: <5
even_if_folded: true
effect: load
why: >-
  The importer records the shapes of inputs and of results, and not those of initializers. For a scalar it records an
  empty list, of which it cannot make a Mat.
remedy: Export with constant folding, or store the result.
fix: fold-constants
source:
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2415 (ONNXImporter::parseShape)
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2099 (ONNXImporter::parseSqueeze)
cases:
  - title: Shape or Squeeze reads an initializer
    ops: [Shape, Squeeze]
    when: initializer(0) and ir_version > 3 and (op == "Shape" or (out_rank > 0 and axes != []))
    effect: [load, crash]
    examples:
      bad: |
        (float[4,6] x) => (y) <float[6,4] w> {
          s = Shape(w)
          y = Reshape(x, s)
        }
      good: |
        (float[4,6] x) => (y) {
          s = Shape(x)
          y = Reshape(x, s)
        }
  - title: Shape reads a scalar
    ops: [Shape]
    when: rank(0) == 0 and held_as(0) == "input"
    examples:
      bad: |
        (float x, float[4,6] z) => (y) <int64[1] rest = {-1}> {
          s = Shape(x)
          t = Concat<axis=0>(s, rest)
          r = Add(z, x)
          y = Reshape(r, t)
        }
      good: |
        (float[1] x) => (y) {
          s = Shape(x)
          y = Reshape(x, s)
        }
