id: ncnn/five-axes-without-a-batch
title: A layer works on five axes, of which none is a batch
ops: [MatMul, Softmax]
when: |
  out_rank > 4 and not any(each in model_ops for each in batch_layers) and all(rank_of(name) < 5 for name in model_inputs)
  and (since("20261020") or op == "Softmax" or producer(1) == "Transpose")
effect: [load, wrong, run, crash]
message: "{op} has {out_rank} axes, and a blob has four"
why: >-
  A fifth axis is possible only as the batch. pnnx learns which axis that is from a convolution, a pool or a
  normalisation, and not from MatMul. It then leaves the Reshape to five axes unconverted, or drops an axis.
remedy: Merge the leading axes, so that the node has at most four.
fix: [matmul-in-3d, softmax-in-2d]
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/Tensor_reshape.cpp
examples:
  bad: |
    (float[1,6,4,4] x) => (y) <int64[5] s = {1, 2, 3, 4, 4}, int64[4] u = {1, 6, 4, 4}> { r = Reshape(x, s)  m =
      MatMul(r, r)  y = Reshape(m, u) }
  good: |
    (float[1,6,4,4] x) => (y) { y = MatMul(x, x) }
