id: opencv/rotary-embedding
title: RotaryEmbedding has only constant tables and positions
versions: ">=5"
ops: [RotaryEmbedding]
when: all(const(i) for i in inputs if i > 0)
effect: run
why: The importer moves constants out of the inputs, and the layer then finds too few.
remedy: Export the rotation as separate operators.
fix: decompose
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/onnx/onnx_importer2.cpp#L2549 (ONNXImporter2::parseRotaryEmbedding)
examples:
  opset: 23
  bad: |
    (float[1,2,4,8] x) => (y) <float[1,4,4] c> { y = RotaryEmbedding(x, c, c) }
  good: |
    (float[1,2,4,8] x, float[1,4,4] c) => (y) { y = RotaryEmbedding(x, c, c) }
