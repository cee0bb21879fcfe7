id: ncnn/transpose-without-perm
title: Transpose leaves its order to the default
ops: [Transpose]
when: not has("perm") and rank(0) > 1
effect: load
says: not exists or registered
why: pnnx's pattern wants the attribute.
remedy: Write perm out.
fix: explicit-attributes
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/Tensor_permute.cpp (Tensor_permute_onnx)
examples:
  bad: |
    (float[4,6] x) => (y) { y = Transpose(x) }
  good: |
    (float[4,6] x) => (y) { y = Transpose<perm=[1,0]>(x) }
