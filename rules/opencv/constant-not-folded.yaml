id: opencv/constant-not-folded
title: A layer has only constant inputs
versions: <5
when: |
  inputs != [] and all_const and op not in ["DequantizeLinear", "Gemm", "QuantizeLinear"]
  and (op not in ["Identity", "MatMul"] or before("4.7"))
effect: {"<4.8": load, ">=4.8": [load, crash]}
message: "{op} of constants is not folded"
why: >-
  The importer folds some operators and builds a layer for the rest. Such a layer has no input at all, and fails or
  crashes.
remedy: Export with constant folding, or store the result.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L620 (ONNXImporter::addLayer)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> {
      m = ReduceMean<axes=[1,2,3]>(w)
      s = Sub(w, m)
      y = Conv<kernel_shape=[3,3]>(x, s)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv<kernel_shape=[3,3]>(x, w) }
