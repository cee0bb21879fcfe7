id: opencv/matmul-then-activation
title: An activation after a product of computed tensors is lost
versions: <4.9
ops: [MatMul]
when: computed(0) and computed(1) and len(consumers) == 1
effect: wrong
why: >-
  The activation is fused into the layer, which applies it only when the weights are constant. Softmax is not fused,
  and is safe.
remedy: Put a Reshape between them.
fix: separate-by-reshape
source: https://github.com/opencv/opencv/blob/4.8.1/modules/dnn/src/layers/fully_connected_layer.cpp#L195 (FullyConnectedLayerImpl::setActivation)
cases:
  - title: An activation follows
    when: consumers[0] in ["Relu", "Sigmoid", "Tanh", "Elu", "LeakyRelu", "Exp", "Abs", "Clip"]
    examples:
      bad: |
        (float[2,4,6] x) => (y) {
          t = Transpose<perm=[0,2,1]>(x)
          m = MatMul(x, t)
          y = Sigmoid(m)
        }
      good: |
        (float[2,4,6] x) => (y) {
          t = Transpose<perm=[0,2,1]>(x)
          m = MatMul(x, t)
          y = Softmax<axis=2>(m)
        }
  - title: Arithmetic with a scalar follows, as in attention
    versions: <4.7
    when: >-
      consumers[0] in ["Mul", "Div", "Add"] and any(consumers[0].const(i) and consumers[0].size(i) == 1 for i in [0,
      1])
    examples:
      bad: |
        (float[2,4,6] x) => (y) <float c = {0.5}> {
          t = Transpose<perm=[0,2,1]>(x)
          m = MatMul(x, t)
          y = Mul(m, c)
        }
      good: |
        (float[2,4,6] x) => (y) <float c = {0.5}> {
          t = Transpose<perm=[0,2,1]>(x)
          m = MatMul(x, t)
          y = Softmax<axis=2>(m)
        }
