id: tensorrt/unpredicted
title: TensorRT fails in a way that no rule predicted
category: unpredicted
scope: built-in
effect: load
why: >-
  The probe found this by parsing and building parts of the model. The builder is closed source, so the rules cannot
  know all that it refuses.
remedy: Rewrite the node. --repro DIR saves a small case to report.
