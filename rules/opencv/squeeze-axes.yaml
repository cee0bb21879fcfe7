id: opencv/squeeze-axes
title: Squeeze has axes that the importer does not read
versions: <4.14
ops: [Squeeze]
effect: load
why: >-
  Before 4.7 the axes must be an attribute, and before 4.8 not negative. Without axes, a dynamic batch is taken for a 1
  and dropped.
remedy: Use Reshape.
fix: to-reshape
source: https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_importer.cpp#L2462 (ONNXImporter::parseSqueeze)
cases:
  - title: The axes are not an attribute
    versions: <4.7
    when: not has("axes")
    examples:
      bad: |
        (float[4,1,6] x) => (y) <int64[1] a = {1}> { y = Squeeze(x, a) }
      good: |
        (float[4,1,6] x) => (y) <int64[2] t = {4,6}> { y = Reshape(x, t) }
  - title: An axis is negative
    versions: <4.8
    when: min(axes + [0]) < 0
    effect: [crash, load, wrong]
    examples:
      opset: 11
      bad: |
        (float[2,6,1] x) => (y) { y = Squeeze<axes=[-1]>(x) }
      good: |
        (float[2,6,1] x) => (y) { y = Squeeze<axes=[2]>(x) }
  - title: No axes are named, and a dimension is dynamic
    when: axes == [] and dynamic(0) != [] and not graph_output
    effect: [wrong, run, load]
    examples:
      bad: |
        (float[N,4,1,6] x) => (y) {
          s = Squeeze(x)
          y = Softmax<axis=0>(s)
        }
      good: |
        (float[2,4,1,6] x) => (y) {
          s = Squeeze(x)
          y = Softmax<axis=0>(s)
        }
