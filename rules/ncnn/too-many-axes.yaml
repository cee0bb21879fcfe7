id: ncnn/too-many-axes
title: A Transpose has more axes than a blob
ops: [Transpose]
when: rank(0) > 5 and not shuffles_pixels
effect: [load, run, crash]
message: Transpose has {rank(0)} axes
why: >-
  A blob has four axes, and a batch. pnnx fuses pixel shuffles, which need six, and leaves other large reshapes
  unconverted.
remedy: Merge axes that stay together, or rearrange in steps.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/Tensor_permute.cpp
examples:
  bad: |
    (float[1,4,4,4] x) => (y) <int64[6] s = {1, 4, 2, 2, 2, 2}, int64[4] u = {1, 4, 4, 4}> { r = Reshape(x, s)  t =
      Transpose<perm=[0,1,2,4,3,5]>(r)  y = Reshape(t, u) }
  good: |
    (float[1,4,4,4] x) => (y) <int64[6] s = {1, 4, 2, 2, 2, 2}, int64[4] u = {1, 16, 2, 2}> { r = Reshape(x, s)  t =
      Transpose<perm=[0,1,3,5,2,4]>(r)  y = Reshape(t, u) }
