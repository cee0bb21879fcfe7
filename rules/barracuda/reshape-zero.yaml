id: barracuda/reshape-zero
title: A 0 in the target of Reshape copies another axis
versions: ">=3"
ops: [Reshape]
when: |
  not const(0) and known(value(1)) and 0 in value(1)[1:] and attr("allowzero", 0) == 0 and not deleted
  and any(value(1)[k] == 0 and copied_size(k) != out_shape[k] for k in range(size(1)))
effect: [run, wrong]
why: >-
  A 0 copies the size that lies in the same place of Unity's tensor, not that of the same axis. The two differ when
  the rank changes in a channels-last region, and elsewhere when it changes to or from 5 or more.
remedy: Write the size out. A 0 is safe for the first axis.
fix: spell-out-reshape
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/TensorExtensions.cs (Reshape)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <int64[5] s = {0,0,7,2,4}> { y = Reshape(x, s) }
  good: |
    (float[1,4,7,8] x) => (y) <int64[5] s = {0,4,7,2,4}> { y = Reshape(x, s) }
