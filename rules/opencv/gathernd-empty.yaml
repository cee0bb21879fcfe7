id: opencv/gathernd-empty
title: GatherND crashes when it has no indices
versions: ">=5.0,<5.1"
ops: [GatherND]
trigger: {values: empty, input: 1}
effect: crash
message: GatherND divides by zero when its indices are empty, as for x[mask] where the mask selects nothing
why: The layer divides the size of its output by the number of indices.
remedy: Compute on the whole tensor, and select with Where.
source: https://github.com/opencv/opencv/blob/02c62162196f59e58d084d07be8fc7dc13f76dee/modules/dnn/src/layers/gatherND.cpp (forward_impl)
examples:
  bad: |
    (float[40] s, float[40] b) => (float[K] y) <float t = {0}> {
      g = Greater(s, t) n = NonZero(g) i = Transpose<perm=[1,0]>(n)
      y = GatherND(b, i)
    }
  good: |
    (float[4,6] x) => (y) <int64[2,2] i = {0,1,3,5}> { y = GatherND(x, i) }
