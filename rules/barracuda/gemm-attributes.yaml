id: barracuda/gemm-attributes
title: Gemm ignores alpha, beta or transA
versions: ">=0.3"
ops: [Gemm]
when: attr("alpha") != 1 or (attr("beta") != 1 and given(2)) or (attr("transA") != 0 and before("2.3"))
effect: wrong
why: The importer warns and uses the defaults. transA works from 2.3.
remedy: Scale the weights, and transpose in a node of its own.
fix: gemm-to-matmul
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[4,6] x) => (y) <float[6,5] w, float[5] b> { y = Gemm<alpha=2.0>(x, w, b) }
  good: |
    (float[4,6] x) => (y) <float[6,5] w, float[5] b> { y = Gemm(x, w, b) }
