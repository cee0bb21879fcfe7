id: opencv/reduce-to-scalar
title: A reduction that names every axis gives a scalar to another node
versions: ">=5.0,<5.1"
ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp,
  ReduceSumSquare]
when: out_rank == 0 and known(axes) and axes != [] and not graph_output
effect: run
says: buf.shape
why: >-
  The layer gives its result another shape than it announced, which the network checks for every tensor but an output.
  It takes another path when no axes are named.
remedy: Leave the axes out, as in x.mean().
fix: reduce-without-axes
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/net_impl2.cpp#L1319 (Net::Impl::forwardGraph)
examples:
  bad: |
    (float[6] x) => (y) {
      m = ReduceMean<axes=[0], keepdims=0>(x)
      y = Neg(m)
    }
  good: |
    (float[6] x) => (y) {
      m = ReduceMean<keepdims=0>(x)
      y = Neg(m)
    }
