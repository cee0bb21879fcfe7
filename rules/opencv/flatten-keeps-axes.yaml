id: opencv/flatten-keeps-axes
title: Flatten keeps the axes before its axis apart
versions: <4.5.5
ops: [Flatten]
when: len([d for d in shape(0)[:axis] if d != 1]) > 1 or axis > 3
effect: [wrong, load]
why: The result should be a matrix, and the layer merges only the axes from its axis on.
remedy: Use Reshape.
fix: to-reshape
source: https://github.com/opencv/opencv/blob/4.5.4/modules/dnn/src/onnx/onnx_importer.cpp#L1876 (ONNXImporter::parseFlatten)
examples:
  bad: |
    (float[2,3,4,6] x) => (y) { y = Flatten<axis=2>(x) }
  good: |
    (float[2,3,4,6] x) => (y) { y = Flatten<axis=1>(x) }
