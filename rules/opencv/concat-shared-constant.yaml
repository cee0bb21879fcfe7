id: opencv/concat-shared-constant
title: Concat reads a constant that another layer has read
versions: <5
ops: [Concat]
when: not all_const and any(const(i) and (has_layer(i) or any(same(i, this, j) for j in range(i))) for i in inputs)
effect: load
says: already into net
why: The importer adds a layer for each constant input of Concat, without looking whether that layer exists.
remedy: Give each reader its own copy of the constant.
fix: [own-constants, fold-constants]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2652 (ONNXImporter::parseConcat)
examples:
  bad: |
    (float[4,6] x) => (y) <float[4,6] c> {
      a = Add(x, c)
      y = Concat<axis=0>(a, c)
    }
  good: |
    (float[4,6] x) => (y) <float[4,6] c, float[4,6] d> {
      a = Add(x, c)
      y = Concat<axis=0>(a, d)
    }
