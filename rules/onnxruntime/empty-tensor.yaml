id: onnxruntime/empty-tensor
title: A kernel fails on a tensor with no rows
versions: <1.31
trigger: {values: empty}
effect: [crash, run]
message: "{op} fails when its input is empty, as on a frame with no detections"
why: The kernel divides its work by the number of rows.
remedy: Append a row before the node and drop it afterwards, or use a newer release.
fix: append-dummy-row
source: survey
cases:
  - title: TopK
    ops: [TopK]
    when: axis(-1) != 0
    examples:
      bad: |
        (float[40] s, float[40,8] b) => (float[K,2] y) <float t = {0}, int64[1] flat = {-1}, int64[1] k = {2}> {
          g = Greater(s, t) n = NonZero(g) i = Reshape(n, flat) x = Gather(b, i)
          y, j = TopK(x, k)
        }
      good: |
        (float[4,8] x) => (y) <int64[1] k = {2}> { y, j = TopK(x, k) }
