id: opencv/transpose-without-perm
title: Transpose without perm does nothing
versions: <4.5.5
ops: [Transpose]
when: not has("perm") and spread(0) > 1
effect: wrong
why: The standard reverses the axes, and the layer keeps their order.
remedy: Write perm out.
fix: explicit-attributes
source: https://github.com/opencv/opencv/blob/4.5.4/modules/dnn/src/onnx/onnx_importer.cpp#L1804 (ONNXImporter::parseTranspose)
examples:
  bad: |
    (float[4,6] x) => (y) { y = Transpose(x) }
  good: |
    (float[4,6] x) => (y) { y = Transpose<perm=[1,0]>(x) }
