id: opencv/rotary-embedding
title: RotaryEmbedding fails without position ids
versions: ">=5"
ops: [RotaryEmbedding]
when: not given(3)
effect: run
why: The layer expects tables that it can index.
remedy: Export the rotation as separate operators.
fix: decompose
source: survey
examples:
  opset: 23
  bad: |
    (float[1,2,4,8] x) => (y) <float[1,4,4] c> { y = RotaryEmbedding(x, c, c) }
  good: |
    (float[1,2,4,8] x) => (y) <float[4,4] c, int64[1,4] p> { y = RotaryEmbedding(x, c, c, p) }
