id: ncnn/negative-token-id
title: An embedding gives row 0 for a negative index
ops: [Gather]
when: embedding
trigger: {input: 1, values: below}
severity: note
effect: wrong
why: The Embed layer clamps each index to the table, where the standard counts a negative one from the end.
remedy: If an index can be negative, add the number of rows to it first.
source: https://github.com/Tencent/ncnn/blob/20260526/src/layer/embed.cpp
examples:
  bad: |
    (int64[1,5] x) => (y) <float[20,6] w> { y = Gather(w, x) }
  good: |
    (float[1,4,6] x) => (y) <int64 i = {4}> { y = Gather<axis=2>(x, i) }
