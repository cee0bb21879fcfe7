id: onnx/unseen-output
title: An output could not have shown a fault
category: coverage
scope: built-in
effect: wrong
why: >-
  On every input that the probe tried, the reference gave this output the same values, or none that were finite. The
  target agreed, but it would have agreed whatever it had computed on the way.
remedy: Give --inputs that the model answers to.
