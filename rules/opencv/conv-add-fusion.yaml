id: opencv/conv-add-fusion
title: A residual Add is fused into a Conv that overwrites its own input
versions: ">=4.7,<4.8"
ops: [Add]
when: n_in == 2 and shape(0) == shape(1)
effect: wrong
intermittent: true
why: >-
  The Conv writes into the buffer of the other operand while something still reads it. Inverted residual blocks are
  hit.
remedy: Call net.enableFusion(False), or use another version.
fix: separate-by-reshape
source: https://github.com/opencv/opencv/blob/4.7.0/modules/dnn/src/net_impl_fuse.cpp#L165 (Net::Impl::fuseLayers)
cases:
  - title: The other operand is the input of the Conv
    when: any(only_from(i, "Conv") and same(1 - i, producer(i), 0) for i in [0, 1])
    effect: [run, wrong]
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
          r = Relu(x)
          c = Conv<kernel_shape=[1,1]>(r, w)
          a = Add(c, r)
          y = Conv<kernel_shape=[1,1]>(a, w)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
          r = Relu(x)
          c = Conv<kernel_shape=[1,1]>(r, w)
          a = Mul(c, r)
          y = Conv<kernel_shape=[1,1]>(a, w)
        }
  - title: The other operand is read again later
    when: >-
      any(only_from(i, "Conv") and producer(1 - i) in ["Conv", "Add"] and len(producer(1 - i).consumers) > 1 for i in
      [0, 1])
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
          p = Conv<kernel_shape=[1,1]>(x, w)
          r = Sigmoid(p)
          c = Conv<kernel_shape=[1,1]>(r, w)
          a = Add(c, p)
          y = Mul(a, p)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
          p = Conv<kernel_shape=[1,1]>(x, w)
          r = Sigmoid(p)
          c = Conv<kernel_shape=[1,1]>(r, w)
          a = Mul(c, p)
          y = Mul(a, p)
        }
