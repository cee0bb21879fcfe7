id: onnx/fp16-drift
title: FP16's rounding error grows past the tolerance
category: precision
scope: built-in
effect: wrong
why: >-
  FP16 has about three decimal digits, and no odd whole numbers past 2048. A difference of close values, a large angle
  or a computed index magnifies what is lost. An output fails on its relative L2 error, on a wrong row, channel or
  value, on the share of its values that are affected, or on a changed top-1 class that was no tie. The node is the
  first on the way to that output at which the error is large.
remedy: Keep these layers in FP32. If the error is acceptable, say so with --tolerance.
