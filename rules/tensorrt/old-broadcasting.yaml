id: tensorrt/old-broadcasting
title: Arithmetic uses the broadcasting of opset 6
ops: [Add, Sub, Mul, Div, Pow, Sum, Max, Min, Mean, PRelu, Gemm, Greater, Less, Equal, And, Or, Xor]
when: opset < 7 and (op not in ["PRelu", "Gemm"] or any(rank(i) != rank(0) for i in inputs))
effect: load
why: The parser refuses these operators below opset 7.
remedy: Convert the model to a later opset.
fix: convert-opset
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (broadcastTensor)
examples:
  bad: |
    <ir_version: 8, opset_import: ["": 6]>
    g (float[4,6] x, float[4,6] v) => (float[4,6] y) { y = Add(x, v) }
  good: |
    <ir_version: 8, opset_import: ["": 9]>
    g (float[4,6] x, float[4,6] v) => (float[4,6] y) { y = Add(x, v) }
