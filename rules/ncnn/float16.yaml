id: ncnn/float16
title: A layer computes in float16
ops: [Conv, GlobalAveragePool, Clip, Pad]
when: dtype(0) == "float16" and (op != "Pad" or given(2)) and (op != "Clip" or n_in > 1)
effect: load
says: not exists or registered
message: pnnx does not convert {op} in float16
why: pnnx's patterns read weights, bounds and shapes of float32 only.
remedy: Export in float32. pnnx stores the weights in float16 by itself.
fix: widen-floats
source: survey
examples:
  bad: |
    (float16[1,4,6,6] x) => (y) <float16[4,4,3,3] w> { y = Conv<kernel_shape=[3,3]>(x, w) }
  good: |
    (float[1,4,6,6] x) => (y) <float[4,4,3,3] w> { y = Conv<kernel_shape=[3,3]>(x, w) }
