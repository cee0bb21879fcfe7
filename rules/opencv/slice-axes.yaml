id: opencv/slice-axes
title: Slice has scattered axes, or a negative one with a step
versions: <4.7
ops: [Slice]
when: given(3)
effect: wrong
why: The importer takes a run of axes that count from the front.
remedy: Slice one axis at a time, counting from the front.
fix: plain-slice
source: https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_importer.cpp#L1345 (ONNXImporter::parseSlice)
cases:
  - title: The axes are not side by side
    when: len(value(3)) > 1 and value(3) != range(value(3)[0], value(3)[0] + len(value(3)))
    effect: load
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <int64[2] a = {1,1}, int64[2] b = {3,4}, int64[2] k = {1,3}> { y = Slice(x, a, b, k) }
      good: |
        (float[1,4,7,8] x) => (y) <int64[2] a = {1,1}, int64[2] b = {3,4}, int64[2] k = {2,3}> { y = Slice(x, a, b, k) }
  - title: A vector has a negative axis
    when: min(value(3)) < 0 and rank(0) == 1
    effect: [run, wrong]
    examples:
      bad: |
        (float[6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] k = {-1}> { y = Slice(x, a, b, k) }
      good: |
        (float[6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] k = {0}> { y = Slice(x, a, b, k) }
  - title: A negative axis has a step
    when: min(value(3)) < 0 and given(4) and max(value(4)) > 1
    examples:
      bad: |
        (float[4,6] x) => (y) <int64[1] a = {0}, int64[1] b = {6}, int64[1] k = {-1}, int64[1] s = {2}> {
          y = Slice(x, a, b, k, s)
        }
      good: |
        (float[4,6] x) => (y) <int64[1] a = {0}, int64[1] b = {6}, int64[1] k = {1}, int64[1] s = {2}> {
          y = Slice(x, a, b, k, s)
        }
  - title: A negative axis meets a dynamic batch
    versions: ">=4.6"
    when: min(value(3)) < 0 and larger_batch and 0 in dynamic(0)
    effect: [wrong, run]
    examples:
      bad: |
        (float[N,4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] k = {-1}> { y = Slice(x, a, b, k) }
      good: |
        (float[N,4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] k = {2}> { y = Slice(x, a, b, k) }
