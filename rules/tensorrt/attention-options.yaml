id: tensorrt/attention-options
title: Attention uses an option that TensorRT lacks
versions: ">=10.14"
ops: [Attention]
when: >-
  rank(0) != 4 or (given(3) and rank(3) != 4) or any(given(i) for i in [4, 5, 6]) or any(used(k) for k in [1, 2, 3])
  or attr("softcap") != 0 or attr("qk_matmul_output_mode") != 0
effect: load
why: Inputs and mask must have rank 4, with no cache, no soft cap and no further outputs.
remedy: Export attention as separate operators.
fix: decompose
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
examples:
  opset: 23
  bad: |
    (float[1,2,4,8] x) => (y) { y = Attention<softcap=2.0>(x, x, x) }
  good: |
    (float[1,2,4,8] x) => (y) { y = Attention(x, x, x) }
