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
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/conv2_layer.cpp#L195 (Conv2LayerImpl::fuseBatchNorm)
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
