id: tensorrt-rtx/sizes-from-floats
title: A size follows from a float that is only known at run time
ops: [Range, Upsample, Resize]
when: >-
  floating(0) and any(graph_input(i) for i in inputs) if op == "Range" else n_in in [2, 3] and not foldable(n_in - 1)
effect: load
why: The shape analyser cannot follow such a value.
remedy: Export the value as a constant.
source: survey
