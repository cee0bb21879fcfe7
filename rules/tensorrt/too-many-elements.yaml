id: tensorrt/too-many-elements
title: A tensor has 2^31 elements or more
versions: ">=10"
unverified: ">=10.4"
when: n_out > 0 and known(out_shape) and prod(out_shape) >= 2147483648
effect: run
why: The builder counts elements in 32 bits.
remedy: Use a smaller batch, or split the tensor.
source: https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h
examples:
  bad: |
    (float[65536,32768] x) => (y) { y = Relu(x) }
  good: |
    (float[16,32768] x) => (y) { y = Relu(x) }
