id: tensorrt/shape-tensor-type
title: A size is computed from a kind of tensor that cannot hold sizes
when: computes_shapes and given(0) and decides_shape
effect: load
says: shape tensor
why: >-
  Every tensor that has a part in a size is a shape tensor. It may hold floats from 8.4, and have more than one axis
  from 8.5. No version takes float16 there.
remedy: Compute the size with vectors of integers, or fix the input sizes.
fix: fold-constants
cases:
  - title: A matrix, before 8.5
    versions: <8.5
    when: known(rank(0)) and known(out_rank) and rank(0) > 1 and out_rank <= 1
    message: "{op} takes a size from a tensor of rank {rank(0)}"
    remedy: Fold the constants. PyTorch exports the padding of `F.pad` in this way.
    source:
      - https://github.com/NVIDIA/TensorRT/issues/2088
      - https://github.com/NVIDIA/TensorRT/issues/2487
    examples:
      bad: |
        (float[4,6] x) => (float[A,B] y) <int64[2,2] m = {1, 1, 2, 2}, int64[1] flat = {-1}> {
          t = Transpose(m)
          p = Reshape(t, flat)
          y = Pad(x, p)
        }
      good: |
        (float[4,6] x) => (float[A,B] y) <int64[4] p = {1, 2, 1, 2}> { y = Pad(x, p) }
  - title: A float, before 8.4
    versions: <8.4
    ops: [Cast]
    when: floating(0) and "int" in out_dtype
    message: A size is computed with floats
    source: https://github.com/NVIDIA/TensorRT/blob/8.2.1/include/NvInfer.h
    examples:
      bad: |
        (float[4,6] x) => (float[A] y) <float[1] f = {12}> {
          g = Add(f, f)
          s = Cast<to=7>(g)
          y = Reshape(x, s)
        }
      good: |
        (float[4,6] x) => (float[A] y) <int64[1] f = {12}> {
          s = Add(f, f)
          y = Reshape(x, s)
        }
  - title: Half precision
    ops: [Cast]
    when: dtype(0) in ["float16", "bfloat16"] and foldable(0)
    severity: warning
    message: A size is computed in {dtype(0)}
    remedy: Keep the nodes that compute sizes in float32 when converting the model to half precision.
    source: https://github.com/NVIDIA/TensorRT/blob/v11.1/include/NvInfer.h
    examples:
      bad: |
        (float[4,6] x) => (float[A,B] y) {
          n = Shape(x)
          h = Cast<to=10>(n)
          s = Cast<to=7>(h)
          y = Reshape(x, s)
        }
      good: |
        (float[4,6] x) => (float[A,B] y) {
          s = Shape(x)
          y = Reshape(x, s)
        }
