id: barracuda/gemm-bias
title: The bias of Gemm is missing, computed or not a vector
versions: ">=2"
ops: [Gemm]
when: >-
  (given(2) and const(2) and rank(2) > 1) or (since("3") and (const(1) if not given(2) else not (const(1) and
  const(2))))
effect: [wrong, load]
why: >-
  A bias of rank 2 becomes zero. In 3.0 a missing bias throws, and one beside a computed operand is added to a tensor
  that nothing reads.
remedy: Use MatMul and Add.
fix: gemm-to-matmul
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[4,6] x) => (y) <float[6,5] w, float[1,5] b> { y = Gemm(x, w, b) }
  good: |
    (float[4,6] x) => (y) <float[6,5] w, float[5] b> { y = Gemm(x, w, b) }
