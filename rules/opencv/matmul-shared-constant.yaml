id: opencv/matmul-shared-constant
title: The first operand of MatMul is a constant that another layer has read
versions: ">=4.9,<5"
ops: [MatMul]
when: const(0) and has_layer(0)
effect: load
says: already into net
why: >-
  The importer adds a layer for a constant first operand, without looking whether that layer exists. A graph
  convolution that applies one adjacency matrix twice is hit.
remedy: Give each reader its own copy of the constant.
fix: [own-constants, matmul-by-matrix]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp (ONNXImporter::parseMatMul)
examples:
  bad: |
    (float[3,4] x) => (y) <float[3,3] a> {
      h = MatMul(a, x)
      y = MatMul(a, h)
    }
  good: |
    (float[3,4] x) => (y) <float[3,3] a, float[3,3] b> {
      h = MatMul(a, x)
      y = MatMul(b, h)
    }
