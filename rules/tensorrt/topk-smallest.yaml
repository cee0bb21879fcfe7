id: tensorrt/topk-smallest
title: TopK gives the largest elements in place of the smallest
versions: <8.5
ops: [TopK]
when: attr("largest", 1) == 0
effect: wrong
why: The parser does not read `largest`.
remedy: Take the largest of the negated values.
fix: topk-of-negated
source: https://github.com/onnx/onnx-tensorrt/blob/8.4-GA/builtin_op_importers.cpp (TopK)
examples:
  bad: |
    (float[4,6] x) => (y, z) <int64[1] k = {2}> { y, z = TopK<largest=0>(x, k) }
  good: |
    (float[4,6] x) => (y, z) <int64[1] k = {2}> { y, z = TopK(x, k) }
