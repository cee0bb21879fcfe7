id: opencv/unsqueeze-folded-vector
title: Unsqueeze of a folded vector gains an axis too many
versions: ">=4.7,<5"
ops: [Unsqueeze]
when: |
  const(0) and column(0) and (producer(0) == "Identity" or producer(0).broadcasts)
  and any(reader != "Reshape" for reader in consumers)
even_if_folded: true
effect: [wrong, load, run]
why: >-
  A vector is held as a column, and the importer remembers its true rank only while it is a literal. Paddle puts an
  Identity after each weight, so the biases of its recurrent layers are hit.
remedy: Export with constant folding, or store the result.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2258
examples:
  bad: |
    (float[1,6] x) => (y) <float[6] w, int64[1] axes = {0}> {
      v = Identity(w)
      u = Unsqueeze(v, axes)
      y = Add(x, u)
    }
  good: |
    (float[1,6] x) => (y) <float[6] w, int64[1] axes = {0}> {
      u = Unsqueeze(w, axes)
      y = Add(x, u)
    }
