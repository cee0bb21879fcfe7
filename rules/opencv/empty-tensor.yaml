id: opencv/empty-tensor
title: A layer fails on a tensor with no rows
versions: ">=5"
trigger: {values: empty}
effect: [run, crash]
message: "{op} fails when its input is empty, as on a frame with no detections"
why: These layers check their shapes, or divide by a size, in a way that takes at least one row for granted.
remedy: Append a row before the node and drop it afterwards, or end the model before the selection.
fix: append-dummy-row
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/gemm_layer.cpp (GemmLayerImpl::forward)
cases:
  - title: A matrix product
    ops: [Gemm, MatMul]
    when: const(1)
    examples:
      bad: |
        (float[40] s, float[40,8] b) => (float[K,5] y) <float t = {0}, int64[1] flat = {-1}, float[8,5] w> {
          g = Greater(s, t) n = NonZero(g) i = Reshape(n, flat) x = Gather(b, i)
          y = MatMul(x, w)
        }
      good: |
        (float[4,8] x) => (y) <float[8,5] w> { y = MatMul(x, w) }
  - title: A layer that works along an axis
    ops: [ArgMax, ArgMin, Einsum, LogSoftmax, LpNormalization, Softmax]
    source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/arg_layer.cpp (ArgLayerImpl::getMemoryShapes)
    examples:
      bad: |
        (float[40] s, float[40,8] b) => (float[K,8] y) <float t = {0}, int64[1] flat = {-1}> {
          g = Greater(s, t) n = NonZero(g) i = Reshape(n, flat) x = Gather(b, i)
          y = Softmax<axis=1>(x)
        }
      good: |
        (float[4,8] x) => (y) { y = Softmax<axis=1>(x) }
  - title: A reduction
    versions: ">=5.1"
    ops: [ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp, ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum,
      ReduceSumSquare]
    when: len(axes) > 0 and 0 not in positive_axes
    source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/net_impl2.cpp#L2149
    examples:
      bad: |
        (float[40] s, float[40,8] b) => (float[K,1] y) <float t = {0}, int64[1] flat = {-1}> {
          g = Greater(s, t) n = NonZero(g) i = Reshape(n, flat) x = Gather(b, i)
          y = ReduceMax<axes=[1]>(x)
        }
      good: |
        (float[4,8] x) => (y) { y = ReduceMax<axes=[1]>(x) }
