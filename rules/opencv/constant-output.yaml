id: opencv/constant-output
title: An output depends on no value of an input
versions: <5
when: |
  not parent and graph_output and op != "Shape" and (op == "Constant" or folded)
  and not any(reader.reads_as_layer for reader in consumers)
even_if_folded: true
effect: [run, load, crash]
why: The importer folds the node into a constant, and only a layer can be an output.
remedy: Keep the constant outside the model.
fix: output-from-input
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L905 (ONNXImporter::populateNet)
examples:
  bad: |
    (float[4,6] x) => (y, anchors) <float[2,3] c> {
      y = Relu(x)
      anchors = Add(c, c)
    }
  good: |
    (float[4,6] x) => (y) { y = Relu(x) }
