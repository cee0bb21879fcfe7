id: opencv/expand-several-axes
title: Expand repeats more than one axis
versions: <4.9
ops: [Expand]
when: len(repeated_axes) > 1 and not (rank(0) == 4 and shape(0)[2:] == [1, 1]) and not (const(0) and since("4.8"))
even_if_folded: true
effect: load
why: The importer builds it from one Concat.
remedy: Expand one axis at a time.
fix: [fold-constants, tile-to-concat, expand-by-arithmetic]
source: https://github.com/opencv/opencv/blob/4.8.1/modules/dnn/src/onnx/onnx_importer.cpp#L2490 (ONNXImporter::parseExpand)
examples:
  bad: |
    (float[1,1,6] x) => (y) <int64[3] s = {2,4,6}> { y = Expand(x, s) }
  good: |
    (float[1,1,6] x) => (y) <int64[3] s = {1,4,6}> { y = Expand(x, s) }
