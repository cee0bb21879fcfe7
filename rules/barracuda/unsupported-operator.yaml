id: barracuda/unsupported-operator
title: Barracuda lacks an operator
category: missing-operator
when: not supported(op_type)
effect: {"<1": wrong, ">=1": load}
message: Barracuda has no {op}
why: >-
  From 1.0 the import stops there. Older versions warn and pass the input straight through. Nodes are matched by type
  alone, so local functions count as unknown, as do control flow and quantisation.
remedy: Express the step with other operators, or move it into C#.
fix: [fold-constants, inline-functions, decompose, split-to-slices, flatten-if, unroll-loop, unroll-scan,
  quantize-in-float, cumsum-by-shifts]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[3,3] x) => (y) { y = Det(x) }
  good: |
    (float[3,3] x) => (y) { y = Relu(x) }
