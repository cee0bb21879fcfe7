id: ncnn/gemm-alpha
title: Gemm has a factor and no bias
ops: [Gemm]
when: not given(2) and attr("alpha") != 1
effect: [wrong, load]
why: pnnx converts such a node only if alpha is 1. ncnn then takes what is left for its own Gemm, with no settings.
remedy: Multiply the weights by alpha.
fix: gemm-to-matmul
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/torch_mm.cpp (torch_mm_onnx)
examples:
  bad: |
    (float[3,8] x) => (y) <float[8,4] w> { y = Gemm<alpha=0.5>(x, w) }
  good: |
    (float[3,8] x) => (y) <float[8,4] w, float[4] b> { y = Gemm<alpha=0.5>(x, w, b) }
