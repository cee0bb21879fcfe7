id: opencv/depthwise-add-fusion
title: An Add is fused into a depthwise Conv that cannot apply it
versions: ">=4.7,<4.8"
ops: [Add]
when: |
  computed(0) and computed(1) and rank(0) == 4 and shape(0) == shape(1)
  and any(producer(i).ends_depthwise_after(producer(1 - i)) for i in [0, 1])
effect: run
says: fusedAddMat
why: >-
  An Add joins the Conv before it when its other operand is ready by then, and the kernel for depthwise 3x3 windows
  asserts that none has. Branches that are summed, as in MobileOne and RepGhost, are hit.
remedy: Call net.enableFusion(False), or use another version.
fix: break-fusion
source:
  - https://github.com/opencv/opencv/pull/23096
  - https://github.com/opencv/opencv/blob/4.7.0/modules/dnn/src/layers/fast_convolution/fast_convolution.cpp#L372
examples:
  bad: |
    (float[1,8,10,10] x) => (y) <float[8,1,3,3] w> {
      a = Tanh(x)
      b = Sigmoid(x)
      c = Conv<group=8, kernel_shape=[3,3], pads=[1,1,1,1]>(b, w)
      y = Add(c, a)
    }
  good: |
    (float[1,8,10,10] x) => (y) <float[8,1,5,5] w> {
      a = Tanh(x)
      b = Sigmoid(x)
      c = Conv<group=8, kernel_shape=[5,5], pads=[2,2,2,2]>(b, w)
      y = Add(c, a)
    }
