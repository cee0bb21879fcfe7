id: opencv/constant-comes-first
title: Sub or Div swaps its operands when the constant comes first
versions: <4.5.5
ops: [Sub, Div]
when: const(0) and not const(1)
effect: wrong
why: The importer negates or inverts the constant wherever it stands, so 1 - x becomes x - 1.
remedy: Multiply by -1 and add, or use Pow with -1.
source: https://github.com/opencv/opencv/blob/4.5.4/modules/dnn/src/onnx/onnx_importer.cpp#L1079 (ONNXImporter::parseBias)
examples:
  bad: |
    (float[1,4,6] x) => (y) <float c = {2}> { y = Sub(c, x) }
  good: |
    (float[1,4,6] x) => (y) <float c = {2}> { y = Sub(x, c) }
