id: opencv/constantofshape-scalar
title: ConstantOfShape makes a scalar
versions: <5
ops: [ConstantOfShape]
when: size(0) == 0
even_if_folded: true
effect: load
why: The importer makes a Mat of the given sizes, and a Mat needs at least one. torch.full([], value) exports so.
remedy: Store the scalar as a constant.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/4.14.0/modules/dnn/src/onnx/onnx_importer.cpp#L2575
examples:
  bad: |
    (float[4,6] x) => (y) <int64[0] sizes = {}> {
      c = ConstantOfShape<value=float[1] {2}>(sizes)
      y = Mul(x, c)
    }
  good: |
    (float[4,6] x) => (y) <int64[2] sizes = {4,6}> {
      c = ConstantOfShape<value=float[1] {2}>(sizes)
      y = Mul(x, c)
    }
