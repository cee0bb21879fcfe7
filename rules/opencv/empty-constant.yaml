id: opencv/empty-constant
title: Shape arithmetic passes through an empty tensor
versions: <5
ops: [Slice, ConstantOfShape]
when: all_const and 0 in out_shape
even_if_folded: true
effect: load
why: >-
  4.x has no empty tensors. PyTorch writes one for `flatten()` from the first axis, and for `pad` with amounts for every
  axis.
remedy: Export with constant folding, or store the result.
fix: [fold-constants, constant-reshape]
source:
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/slice_layer.cpp#L218 (SliceLayerImpl)
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2494 (ONNXImporter::parseConstantFill)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] zero = {0}, int64[1] rest = {-1}> {
      s = Shape(x)
      e = Slice(s, zero, zero, zero)
      t = Concat<axis=0>(e, rest)
      y = Reshape(x, t)
    }
  good: |
    (float[4,6] x) => (y) <int64[1] rest = {-1}> { y = Reshape(x, rest) }
