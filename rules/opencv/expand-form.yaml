id: opencv/expand-form
title: Expand adds several axes, or repeats an inner one
versions: <4.9
ops: [Expand]
when: not const(0)
effect: load
why: >-
  The old importer adds one axis at most, and repeats one of the first two. Where nothing is repeated, it leaves the
  tensor as it is.
remedy: Reshape to the rank of the result, and multiply by ones.
fix: [align-ranks, tile-to-concat, expand-by-arithmetic]
source: https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_importer.cpp#L2667 (ONNXImporter::parseExpand)
cases:
  - title: The input is a scalar
    when: rank(0) == 0 and held_as(0) == "input"
    examples:
      bad: |
        (float x) => (y) <int64[1] s = {1}> { y = Expand(x, s) }
      good: |
        (float[1] x) => (y) <int64[1] s = {1}> { y = Expand(x, s) }
  - title: More than one axis is added
    versions: <4.8
    when: size(1) > max(rank(0), 1) + 1
    examples:
      bad: |
        (float[5] x) => (y) <int64[3] s = {1,1,5}> { y = Expand(x, s) }
      good: |
        (float[1,5] x) => (y) <int64[3] s = {1,1,5}> { y = Expand(x, s) }
  - title: An axis after the second is repeated
    versions: <4.8
    when: len(repeated_axes) == 1 and repeated_axes[0] > 1
    examples:
      bad: |
        (float[2,3,1] x) => (y) <int64[3] s = {2,3,4}> { y = Expand(x, s) }
      good: |
        (float[2,1,3] x) => (y) <int64[3] s = {2,4,3}> { y = Expand(x, s) }
  - title: An axis is only added, and a later node counts on it
    when: |
      rank(0) > 1 and size(1) > rank(0) and repeated_axes == []
      and (counts_axes or any(c in ["ArgMax", "ArgMin"] for c in consumers))
    effect: [load, run, wrong, crash]
    examples:
      bad: |
        (float[2,6] x) => (y) <int64[3] s = {1,2,6}> {
          e = Expand(x, s)
          y = Transpose<perm=[2,0,1]>(e)
        }
      good: |
        (float[2,6] x) => (y) <int64[3] s = {1,2,6}> {
          e = Reshape(x, s)
          y = Transpose<perm=[2,0,1]>(e)
        }
