id: opencv/constant-not-folded
title: A layer has only constant inputs
versions: <5
when: >-
  inputs != [] and all_const and op not in ["DequantizeLinear", "QuantizeLinear"] and (op != "Identity" or
  before("4.7"))
effect: load
message: "{op} of constants is not folded"
why: >-
  The importer folds some operators and builds a layer for the rest. Such a layer has no input at all, and fails or
  crashes.
remedy: Export with constant folding, or store the result.
fix: fold-constants
source: survey
examples:
  bad: |
    (float[4,6] x) => (y) <float[6,6] w> {
      s = Softmax(w)
      y = MatMul(x, s)
    }
  good: |
    (float[4,6] x) => (y) <float[6,6] w> { y = MatMul(x, w) }
