id: tensorrt/cumsum-twins
title: Two running sums of one tensor are taken for the same
versions: ">=10.8"
unverified: ">=10.13"
ops: [CumSum]
effect: wrong
message: This CumSum gives the result of an earlier one on the same tensor
why: >-
  Since CumSum has had a layer of its own, two that read one tensor give one result, although their axes or directions
  differ. The position encoding of DETR has such a pair.
remedy: Let one of them read a flipped or transposed copy of the tensor.
fix: flip-cumsum
source:
  - https://github.com/NVIDIA/TensorRT/issues/4513
  - https://github.com/NVIDIA/TensorRT/issues/4551
  - https://github.com/onnx/onnx-tensorrt/issues/1034
cases:
  - title: Both read the tensor itself
    when: any(sums_otherwise(other) for other in earlier_readers(0))
    examples:
      bad: |
        (float[3,4] x) => (y, z) <int64 a = {0}, int64 b = {1}> {
          y = CumSum(x, a)
          z = CumSum(x, b)
        }
      good: |
        (float[3,4] x) => (y, z) <int64 a = {0}, int64 b = {1}> {
          y = CumSum(x, a)
          z = CumSum(y, b)
        }
  - title: Each reads a Cast of its own, which the builder may merge
    when: any(any(sums_otherwise(other) for other in cast.consumers) for cast in producer(0).earlier_casts)
    severity: warning
    message: This CumSum may give the result of an earlier one, on another Cast of the same tensor
    examples:
      bad: |
        (bool[3,4] x) => (y, z) <int64 a = {0}, int64 b = {1}> {
          f = Cast<to=1>(x)
          y = CumSum(f, a)
          g = Cast<to=1>(x)
          z = CumSum(g, b)
        }
      good: |
        (bool[3,4] x) => (y) <int64 a = {0}> {
          f = Cast<to=1>(x)
          y = CumSum(f, a)
        }
