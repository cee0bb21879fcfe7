id: tensorrt/shape-from-data
title: A shape depends on a long tensor, or one of dynamic length
ops: [Reshape, Expand, Tile, ConstantOfShape]
when: any(given(i) and (shown_to_vary(i) or (known(size(i)) and size(i) > 64)) for i in shape_inputs)
effect: run
why: A tensor whose values decide a shape needs a length that is known at build time, of at most 64.
remedy: Give the tensor a fixed length.
source: https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h
examples:
  bad: |
    (float[4,6] x, int64[K] s) => (float[A,B] y) { y = Reshape(x, s) }
  good: |
    (float[4,6] x) => (float[A,B] y) <int64[2] s = {6, 4}> { y = Reshape(x, s) }
