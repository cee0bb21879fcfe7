id: ncnn/unpredicted
title: pnnx or ncnn fails in a way that no rule predicted
category: unpredicted
scope: built-in
effect: load
why: >-
  The probe found this by converting and running parts of the model. pnnx knows an operator by the patterns that
  PyTorch exports it in, and passes any other form on as it is, without an error.
remedy: Rewrite the nodes, or convert the PyTorch model with pnnx directly. --repro DIR saves a small case to report.
