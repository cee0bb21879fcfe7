id: openvino/gatherelements-smaller
title: GatherElements has indices that are smaller than its data
ops: [GatherElements]
when: any(shape(0)[k] != shape(1)[k] for k in range(rank(0)) if k != axis)
effect: [load, run]
why: ONNX lets the indices cover a part of the other axes. OpenVINO wants the same sizes.
remedy: Slice the data first.
fix: trim-gathered-data
source: https://github.com/openvinotoolkit/openvino/blob/1d18d22bf65c/src/core/shape_inference/include/gather_elements_shape_inference.hpp (shape_infer)
examples:
  bad: |
    (float[3,4] x) => (y) <int64[2,2] i = {0, 1, 2, 0}> { y = GatherElements<axis=1>(x, i) }
  good: |
    (float[3,4] x) => (y) <int64[3,1] i = {0, 1, 2}> { y = GatherElements<axis=1>(x, i) }
