id: opencv/elu-alpha
title: Elu ignores alpha
versions: <4.5.5
ops: [Elu]
when: attr("alpha") != 1
effect: wrong
why: The layer has no such parameter.
remedy: Build it from Exp, Relu and Mul.
source: https://github.com/opencv/opencv/blob/4.5.4/modules/dnn/src/onnx/onnx_importer.cpp#L1366 (ONNXImporter::parseElu)
examples:
  bad: |
    (float[4,6] x) => (y) { y = Elu<alpha=2.0>(x) }
  good: |
    (float[4,6] x) => (y) { y = Elu<alpha=1.0>(x) }
