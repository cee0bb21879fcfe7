id: opencv/split-uneven
title: Split into a number of parts does not divide evenly
versions: <5
ops: [Split]
when: not has("split") and not given(1) and shape(0)[axis] % n_out != 0
effect: load
why: The shorter last part of opset 18 is not implemented.
remedy: List the sizes.
fix: split-to-slices
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/slice_layer.cpp#L274 (SliceLayerImpl::getMemoryShapes)
examples:
  opset: 18
  bad: |
    (float[4,5] x) => (y) {
      a, b = Split<axis=1, num_outputs=2>(x)
      y = Concat<axis=1>(b, a)
    }
  good: |
    (float[4,6] x) => (y) {
      a, b = Split<axis=1, num_outputs=2>(x)
      y = Concat<axis=1>(b, a)
    }
