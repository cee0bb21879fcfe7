id: opencv/fused-past-output
title: A Conv is fused with a node that comes after an output of the model
versions: <4.6
ops: [BatchNormalization, Identity, Add, Sub, Mul, Div]
when: |
  graph_output and not parent and absorbed and len(consumers) == 1 and consumers[0].joins_conv
effect: [run, wrong]
why: >-
  The fusion looks for an output only at the Conv itself. It goes on through the normalisation and the activation, and
  the tensor between them is never computed.
remedy: Call net.enableFusion(False), or leave the inner tensor out of the outputs.
fix: branch-output
source: [https://github.com/opencv/opencv/issues/17944, "https://github.com/opencv/opencv/blob/4.5.5/modules/dnn/src/dnn.cpp#L2922"]
examples:
  bad: |
    (float[1,4,8,8] x) => (n, y) <float[4,4,3,3] w, float[4] k> {
      t = Tanh(x)
      c = Conv<kernel_shape=[3,3], pads=[1,1,1,1]>(t, w)
      n = BatchNormalization(c, k, k, k, k)
      y = Relu(n)
    }
  good: |
    (float[1,4,8,8] x) => (c, y) <float[4,4,3,3] w, float[4] k> {
      t = Tanh(x)
      c = Conv<kernel_shape=[3,3], pads=[1,1,1,1]>(t, w)
      n = BatchNormalization(c, k, k, k, k)
      y = Relu(n)
    }
