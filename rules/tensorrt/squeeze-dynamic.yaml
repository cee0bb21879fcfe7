id: tensorrt/squeeze-dynamic
title: Squeeze has no axes and a dynamic input
unverified: ">=10.16"
ops: [Squeeze]
when: not has("axes") and not given(1) and has_dynamic_axis(0)
effect: load
why: The rank of the result would depend on the sizes.
remedy: Name the axes.
fix: explicit-attributes
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  bad: |
    (float[N,1,6] x) => (float[A,B] y) { y = Squeeze(x) }
  good: |
    (float[2,1,6] x) => (float[A,B] y) { y = Squeeze(x) }
