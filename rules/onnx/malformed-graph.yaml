id: onnx/malformed-graph
title: The graph is not wired up
scope: built-in
effect: load
why: >
  A value is read and never written, is written twice, or depends on itself; or the model lacks outputs, input types or
  an opset. Tools that edit graphs leave such models behind.
remedy: Correct the step that edited the graph, or export again. No target is at fault.
