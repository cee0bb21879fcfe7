id: opencv/softmax-flattens
title: Softmax before opset 13 covers one axis, not all that follow
versions: <5.1
ops: [Softmax, LogSoftmax]
when: opset < 13 and any(d != 1 for d in shape(0)[axis(1) + 1:])
effect: wrong
why: The standard flattens everything from the axis on. OpenCV normalises along that axis alone.
remedy: Export at opset 13, or flatten first.
fix: softmax-in-2d
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2786 (ONNXImporter::parseSoftMax)
examples:
  opset: 11
  bad: |
    (float[2,4,6] x) => (y) { y = Softmax<axis=1>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = Softmax<axis=2>(x) }
