id: openvino/shape-start-end
title: Shape ignores its start and end
versions: "<2024.1"
ops: [Shape]
when: out_shape[0] != rank(0)
effect: [wrong, load, run]
why: >-
  The attributes came with opset 15, and the importer returns every size. PyTorch's default exporter reads each dynamic
  size in this way.
remedy: Take the whole shape, and slice it.
fix: [fold-constants, shape-then-slice]
source: https://github.com/openvinotoolkit/openvino/blob/030e6c847ab0/src/frontends/onnx/frontend/src/op/shape.cpp (shape)
examples:
  opset: 15
  bad: |
    (float[N,3,4] x) => (y) { y = Shape<start=1, end=2>(x) }
  good: |
    (float[N,3,4] x) => (y) { y = Shape(x) }
