id: ncnn/unsupported-operator
title: pnnx has no ncnn layer for an operator
category: missing-operator
when: >-
  not supported(op) and not recurrent and not calls_function and op not in ["Identity", "Dropout"] and not (op == "If"
  and const(0))
effect: [load, crash]
says: not exists or registered|load_param refuses|ort CreateSession failed
message: pnnx has no ncnn layer for {op}
why: >-
  pnnx writes what it cannot convert into the .param file as it is, and exits with 0; load_param then fails. ncnn has no
  booleans, no comparisons and no integer results. If pnnx's own ONNX Runtime cannot run the node either, pnnx crashes.
remedy: Express the step with other operators, move it out of the model, or register a custom layer.
fix: [drop-unused-outputs, fold-constants, decompose, flatten-if, select-by-sign, where-to-arithmetic, quantize-in-float, tile-to-concat, reduce-to-matmul]
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_onnx.cpp (pass_onnx)
examples:
  bad: |
    (float[1,4,6] x) => (y) { y = ArgMax<axis=1>(x) }
  good: |
    (float[1,4,6] x) => (y) { y = Relu(x) }
