id: opencv/unsorted-nodes
title: A node is listed before one that it reads from
scope: model
when: not nodes_sorted
effect: [load, run]
why: The importer reads the nodes in the order of the file, as the standard allows. ONNX Runtime sorts them first.
remedy: Sort the nodes, as with `graph.toposort()` in GraphSurgeon.
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/onnx/onnx_importer2.cpp#L1215 (ONNXImporter2::parseNode)
examples:
  bad: |
    (float[4,6] x) => (float[4,6] y) {
      y = Exp(r)
      r = Relu(x)
    }
  good: |
    (float[4,6] x) => (float[4,6] y) {
      r = Relu(x)
      y = Exp(r)
    }
