id: ncnn/weights-file-name
title: External weights are not in MODEL.onnx.data
scope: model
when: any(name != "{model}.data" for name in weight_files)
effect: [crash, wrong]
why: >-
  pnnx reads external weights from the one file that has the model's name and .data after it, whatever the model says.
  Renaming an export is enough to lose them.
remedy: Embed the weights, or save the model again under its final name.
fix: embed-weights
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/load_onnx.cpp
examples:
  bad: |
    (float[1,8] x) => (y) <float[8,8] w> { y = MatMul(x, w) }
  good: |
    (float[1,2] x) => (y) <float[2,2] w> { y = MatMul(x, w) }
  external_weights: .bin
