id: onnx/impossible-node
title: A node's inputs contradict its operator
scope: built-in
effect: load
why: >
  The types, shapes or attributes that reach this node break the operator's definition, so no runtime can compute it.
  Only the first such node is reported, since later ones usually follow from it.
remedy: Correct the code that builds or edits the graph, and export again. No target is at fault.
