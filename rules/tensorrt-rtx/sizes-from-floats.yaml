id: tensorrt-rtx/sizes-from-floats
title: A size follows from a float that is only known at run time
ops: [Range, Upsample]
when: op == "Range" and floating(0) and not all_foldable or op == "Upsample" and given(1) and not foldable(1)
effect: load
why: The shape analyser cannot follow such a value.
remedy: Export the value as a constant.
source: survey
