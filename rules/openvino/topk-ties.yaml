id: openvino/topk-ties
title: TopK gives equal values in another order
ops: [TopK]
when: used(1)
trigger: {values: ties}
severity: note
effect: wrong
message: TopK may give the indices of equal values in another order than the standard's
why: The standard gives a tie to the lower index, and the importer does not ask for a stable sort.
remedy: If equal scores can occur and their order matters, break the ties with a small offset for each index.
source: https://github.com/openvinotoolkit/openvino/blob/02d625c66d42/src/frontends/onnx/frontend/src/op/topk.cpp (topk)
examples:
  bad: |
    (float[1,64] x) => (v, y) <int64[1] k = {20}> { v, y = TopK(x, k) }
  good: |
    (float[1,64] x) => (y) <int64[1] k = {20}> { y, i = TopK(x, k) }
