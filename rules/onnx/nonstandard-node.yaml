id: onnx/nonstandard-node
title: A node breaks the standard in a way that some runtimes tolerate
category: nonstandard
scope: built-in
effect: [load, run, crash, wrong]
why: >-
  The node has an element type that its opset does not list, an input that lacks or adds an axis of length 1, or an
  attribute in an outdated form. Its meaning is clear, so lenient runtimes compute it, and strict ones refuse the model.
  It is an error until the target is seen to compute it correctly, and then a warning.
remedy: Export at an opset that allows this form, or cast or reshape the inputs to what the operator takes.
