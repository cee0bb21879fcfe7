id: onnx/input-with-default
title: An input with a default value cannot be overridden
scope: built-in
effect: [run, wrong]
why: >-
  An initializer that is also listed among the graph's inputs is an input with a default value. Many importers take it for
  a constant, and then refuse or ignore another value.
remedy: If callers set it, remove its initializer, so that it is an ordinary input. If not, remove it from the inputs.
source: https://github.com/onnx/onnx/blob/v1.17.0/docs/IR.md#graphs
