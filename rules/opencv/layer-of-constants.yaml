id: opencv/layer-of-constants
title: Conv, a pooling or BatchNormalization has a constant input
versions: ">=5"
ops: [Conv, MaxPool, AveragePool, BatchNormalization]
when: >-
  foldable(0) and not sized(0) and (op != "BatchNormalization" or n_out > 1) and (op != "AveragePool" or before("5.1"))
even_if_folded: true
effect: load
why: >-
  Folding runs the layer before it has been set up. Position embeddings and standardised weights are exported this
  way.
remedy: Export with constant folding, or store the result.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/graph_const_fold.cpp#L102 (ConstFolding::processGraph)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[1,4,7,8] c> {
      a = Conv<kernel_shape=[1,1]>(c, w)
      y = Add(x, a)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[1,4,7,8] c> {
      a = Conv<kernel_shape=[1,1]>(x, w)
      y = Add(x, a)
    }
