id: opencv/einsum-vectors
title: Einsum has a vector, or a dynamic size
versions: ">=4.9,<5.1"
ops: [Einsum]
when: (before("5") and any(rank(i) == 1 for i in inputs)) or (since("5") and shape(0) != first_shape(0))
effect: run
why: 4.x holds vectors as columns, and 5.0 keeps the sizes of the first run.
remedy: Use MatMul.
fix: decompose
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L3234 (ONNXImporter::parseEinsum)
examples:
  bad: |
    (float[N,4,6] x) => (y) <float[6,5] w> { y = Einsum<equation="bij,jk->bik">(x, w) }
  good: |
    (float[2,4,6] x) => (y) <float[6,5] w> { y = Einsum<equation="bij,jk->bik">(x, w) }
