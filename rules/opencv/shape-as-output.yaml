id: opencv/shape-as-output
title: Shape is an output, or has a start or an end
versions: <5
ops: [Shape]
even_if_folded: true
effect: wrong
why: Shape is folded to the whole shape, whatever its attributes say, and a folded value cannot be an output.
remedy: Follow a plain Shape with Slice.
fix: [fold-constants, constant-reshape, shape-then-slice]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2411 (ONNXImporter::parseShape)
cases:
  - title: The shape is an output of the model
    when: graph_output
    effect: [run, load]
    examples:
      bad: |
        (float[2,4,6] x) => (y) { y = Shape(x) }
      good: |
        (float[2,4,6] x) => (y) {
          s = Shape(x)
          y = Reshape(x, s)
        }
  - title: It has a start or an end
    when: attr("start", 0) != 0 or (has("end") and attr("end") < rank(0))
    effect: [load, wrong]
    examples:
      opset: 15
      bad: |
        (float[2,4,6] x) => (y) <float[4,6] c> {
          s = Shape<start=1>(x)
          r = Reshape(c, s)
          y = Add(x, r)
        }
      good: |
        (float[2,4,6] x) => (y) <float[2,4,6] c> {
          s = Shape(x)
          r = Reshape(c, s)
          y = Add(x, r)
        }
