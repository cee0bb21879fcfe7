id: opencv/norm-after-activation
title: BatchNormalization is folded into a Conv across an activation
versions: ">=5.0,<5.1"
ops: [BatchNormalization]
when: >-
  (producer(0).unary or producer(0) in ["Tanh", "Elu"]) and producer(0).producer(0) == "Conv" and
  len(producer(0).consumers) == 1
effect: wrong
why: The fusion overlooks any activation but Relu, so the two change places.
remedy: Build the normalisation from Mul and Add.
fix: decompose
source: survey
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[4] c> {
      a = Conv<kernel_shape=[1,1]>(x, w)
      g = Sigmoid(a)
      y = BatchNormalization(g, c, c, c, c)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, float[4] c> {
      a = Conv<kernel_shape=[1,1]>(x, w)
      g = Relu(a)
      y = BatchNormalization(g, c, c, c, c)
    }
