id: tensorrt/attention-scaled-twice
title: Attention whose query and key are both scaled may give wrong values
versions: ">=10.7,<10.8"
ops: [MatMul]
when: is_scaled(0) and is_scaled(1) and feeds_softmax
effect: wrong
severity: warning
why: >-
  PyTorch exports `scaled_dot_product_attention` in this form. Two reports on 10.7 have large errors in FP32, which go
  away when only the query is scaled. Which sizes and other versions are affected is not known.
remedy: Write the attention out, and scale only the query.
source:
  - https://github.com/NVIDIA/TensorRT/issues/4333
  - https://github.com/NVIDIA/TensorRT/issues/4328
examples:
  bad: |
    (float[1,2,4,8] q, float[1,2,8,4] k) => (y) <float s = {0.6}> {
      a = Mul(q, s)
      b = Mul(k, s)
      p = MatMul(a, b)
      y = Softmax(p)
    }
  good: |
    (float[1,2,4,8] q, float[1,2,8,4] k) => (y) <float s = {0.6}> {
      a = Mul(q, s)
      p = MatMul(a, k)
      y = Softmax(p)
    }
