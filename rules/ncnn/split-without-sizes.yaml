id: ncnn/split-without-sizes
title: Split does not give the sizes of its parts
ops: [Split]
when: not given(1) and not has("split") and not has("num_outputs")
effect: crash
why: pnnx writes a Slice layer with no list of sizes, and ncnn reads that list without looking.
remedy: Give the sizes.
fix: split-to-slices
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/torch_split.cpp
examples:
  bad: |
    (float[1,4,6] x) => (y) { a, b = Split<axis=1>(x)  y = Mul(a, b) }
  good: |
    (float[1,4,6] x) => (y) <int64[2] s = {2, 2}> { a, b = Split<axis=1>(x, s)  y = Mul(a, b) }
