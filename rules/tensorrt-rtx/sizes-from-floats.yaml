id: tensorrt-rtx/sizes-from-floats
title: A size follows from a float that is only known at run time
ops: [Range, Upsample, Resize]
when: >-
  floating(0) and any(graph_input(i) for i in inputs) if op == "Range" else n_in in [2, 3] and not foldable(n_in - 1)
effect: load
why: The shape analyser cannot follow such a value.
remedy: Export the value as a constant.
source: survey
examples:
  bad: |
    (float x) => (float[N] y) <float b = {9}, float d = {1}> { y = Range(x, b, d) }
  good: |
    (float[9] x) => (y) <float a = {0}, float b = {9}, float d = {1}> {
      r = Range(a, b, d)
      y = Add(x, r)
    }
