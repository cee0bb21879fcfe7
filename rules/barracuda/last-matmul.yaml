id: barracuda/last-matmul
title: MatMul of rank 3 or 4 in a channels-last region
versions: ">=3"
ops: [MatMul]
when: max(rank(0), rank(1)) in [3, 4] and channels_last
effect: [run, load, wrong]
why: >-
  After a convolution and a Transpose to N,H,W,C, the importer keeps tensors channels-last and converts layers
  differently. There it transposes both operands of MatMul as if they had rank 4, and names each transpose after its
  operand. Keras Dense on a feature map and ConvNeXt have this form.
remedy: Reshape to rank 2 around the product.
fix: [matmul-in-2d, transpose-in-3d]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNHWCToNHWC.cs (InstantiateRewriterNHWCToNHWC)
cases:
  - title: An operand has a lower rank than 4
    when: rank(0) < 4 or (rank(1) < 4 and not (rank(1) == 2 and shape(1)[1] == 1))
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[4,5] m> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          y = MatMul(t, m)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[4,5] m, int64[2] s = {-1,4}> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          r = Reshape(t, s)
          y = MatMul(r, m)
        }
  - title: Two such products share an operand
    when: same(0, this, 1) or any(n == "MatMul" for n in earlier_readers(0) + earlier_readers(1))
    effect: load
    message: Two MatMuls in a channels-last region share an operand
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[1,1,4,5] m, float[1,1,4,5] n> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          a = MatMul(t, m)
          b = MatMul(t, n)
          y = Add(a, b)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[1,1,4,5] m> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          y = MatMul(t, m)
        }
  - title: The weight is a single column, which the transpose may leave usable
    when: rank(1) == 2
    severity: warning
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[4,1] m> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          y = MatMul(t, m)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[8,1] m> {
          c = Conv(x, w)
          y = MatMul(c, m)
        }
