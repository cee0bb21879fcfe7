id: opencv/initializer-as-output
title: An initializer is an output of the model
versions: <5
scope: model
when: stored_outputs != []
effect: [run, load]
message: "the output {stored_outputs[0]} is an initializer"
why: Only a layer can be an output.
remedy: Keep the constant outside the model.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L905 (ONNXImporter::populateNet)
examples:
  bad: |
    (float[4,6] x) => (y, float[2] anchors) <float[2] anchors = {1,2}> { y = Relu(x) }
  good: |
    (float[4,6] x) => (y) { y = Relu(x) }
