id: opencv/scalar-result
title: A node drops the last axis of a tensor
versions: <5
when: out_rank == 0 and not const(0)
effect: load
why: A 4.x tensor cannot have no axes. Only the reductions put an axis of length 1 in their place.
remedy: Keep an axis of length 1.
ops: [Squeeze, Reshape, ArgMax, ArgMin, Gather]
fix: [scalar-by-reduction, keep-dims, plain-gather]
source:
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L2141 (ONNXImporter::parseSqueeze)
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/arg_layer.cpp#L57 (ArgLayerImpl::handleKeepDims)
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/gather_layer.cpp#L38 (GatherLayerImpl::getMemoryShapes)
cases:
  - title: Squeeze or Reshape makes a scalar
    ops: [Squeeze, Reshape]
    when: |
      op == "Reshape" or (
        axes == [] and since("4.14") if rank(0) == 1 and held_as(0) == "matrix"
        else rank(0) > 0 and (axes != [] or since("4.7")))
    examples:
      bad: |
        (float[1,1] x) => (y) <int64[2] a = {0,1}> { y = Squeeze(x, a) }
      good: |
        (float[1,1] x) => (y) <int64[1] a = {0}> { y = Squeeze(x, a) }
  - title: One element is picked from a vector
    ops: [ArgMax, ArgMin, Gather]
    when: held_as(0) == "vector" and (op != "Gather" or since("4.7"))
    effect: [run, load]
    examples:
      bad: |
        (float[2,3] x) => (y) <int64[1] s = {6}> {
          v = Reshape(x, s)
          y = ArgMax<axis=0, keepdims=0>(v)
        }
      good: |
        (float[2,3] x) => (y) <int64[1] s = {6}> {
          v = Reshape(x, s)
          y = ArgMax<axis=0, keepdims=1>(v)
        }
