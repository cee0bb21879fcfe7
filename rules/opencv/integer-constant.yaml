id: opencv/integer-constant
title: An integer constant is read as float bits
versions: <4.9
ops: [Add, Sub, Mul, Equal, Greater, Less, GreaterOrEqual, LessOrEqual, Max, Min, Where, Concat]
when: not all_const and any(not_float32(i) for i in inputs)
effect: [wrong, run]
why: The constant stays int32 while the layer reads floats.
remedy: Cast to float before the arithmetic.
fix: [compute-in-float, fold-constants]
source: https://github.com/opencv/opencv/blob/4.8.1/modules/dnn/src/onnx/onnx_importer.cpp#L2991 (ONNXImporter::parseElementWise)
examples:
  bad: |
    (int64[4,6] x) => (y) <int64 c = {2}> { y = Add(x, c) }
  good: |
    (float[4,6] x) => (y) <float c = {2}> { y = Add(x, c) }
