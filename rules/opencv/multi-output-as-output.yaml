id: opencv/multi-output-as-output
title: An output of the model is not the first of its node
versions: <4.6
when: any(graph_output(k) for k in range(1, n_out))
effect: run
why: A layer is named after its first output, so the others cannot be asked for by name.
remedy: Put an Identity after each.
fix: split-to-slices
source: https://github.com/opencv/opencv/blob/4.5.5/modules/dnn/src/onnx/onnx_importer.cpp#L812 (ONNXImporter::handleNode)
examples:
  bad: |
    (float[4,6] x) => (y, z) { y, z = Split<axis=1>(x) }
  good: |
    (float[4,6] x) => (y) {
      a, b = Split<axis=1>(x)
      y = Add(a, b)
    }
