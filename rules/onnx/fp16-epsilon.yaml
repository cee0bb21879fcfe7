id: onnx/fp16-epsilon
title: An epsilon is zero in FP16
category: precision
scope: built-in
effect: wrong
why: >-
  The smallest FP16 value is 6e-8, so an epsilon such as 1e-12 no longer keeps a divisor or a logarithm from zero. A row
  of equal values, as in padding or silence, then gives NaN.
remedy: Keep these layers in FP32, or export with an epsilon of 1e-5 or so.
