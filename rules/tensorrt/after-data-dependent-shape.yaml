id: tensorrt/after-data-dependent-shape
title: An operator may not take a size that depends on the data
versions: ">=8.5,<8.6"
ops: [ScatterND, Less, Greater, LessOrEqual, GreaterOrEqual]
when: >-
  any(known(dynamic(i)) and dynamic(i) != [] and descends_from(i, ["NonZero", "NonMaxSuppression"]) for i in inputs)
effect: run
severity: warning
says: data-dependent shape
message: "{op} may not take a tensor whose size depends on the data"
why: >-
  The builder leaves these operators to a compiler that cannot work with such sizes. Its error says that the node
  "requires foreign node optimizations incompatible with data-dependent shapes".
remedy: Keep the sizes fixed with a mask or TopK, or end the model before this step with --outputs.
source:
  - https://github.com/NVIDIA/TensorRT/issues/3527
  - https://github.com/NVIDIA/TensorRT/issues/2618
  - https://github.com/NVIDIA/TensorRT/issues/2582
examples:
  bad: |
    (float[6] x) => (y) <int64[1] k = {3}> {
      i = NonZero(x)
      y = Less(i, k)
    }
  good: |
    (float[6] x) => (y) <int64[1] k = {3}> {
      i = Cast<to=7>(x)
      y = Less(i, k)
    }
