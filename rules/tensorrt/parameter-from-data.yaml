id: tensorrt/parameter-from-data
title: A parameter is only known at run time
ops: [Squeeze, Unsqueeze, Slice, OneHot, CumSum]
when: any(given(i) and not foldable(i) for i in ([3] if op == "Slice" else [1])) and (op != "Slice" or before("10.3"))
effect: load
message: A parameter of {op} is only known at run time
why: Axes and depths must follow from constants and fixed shapes, since they decide the rank or a size of the result.
remedy: Export the value as a constant.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  bad: |
    (float[2,4,6] x, int64[1] a) => (float[A,B,C,D] y) { y = Unsqueeze(x, a) }
  good: |
    (float[2,4,6] x) => (float[A,B,C,D] y) <int64[1] a = {1}> { y = Unsqueeze(x, a) }
