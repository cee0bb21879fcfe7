id: onnxruntime/unpredicted
title: ONNX Runtime fails in a way that no rule predicted
category: unpredicted
scope: built-in
effect: wrong
why: >-
  The probe found this by running parts of the model, beside a recent ONNX Runtime with its optimisations off. Where
  nodes fail only together, the cause is usually one of the optimiser's fusions.
remedy: Rewrite the nodes, or try a lower graph_optimization_level. --repro DIR saves a small case to report.
