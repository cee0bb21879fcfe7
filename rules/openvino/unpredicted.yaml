id: openvino/unpredicted
title: OpenVINO fails in a way that no rule predicted
category: unpredicted
scope: built-in
effect: wrong
why: >-
  The probe found this by running parts of the model. Where nodes fail only together, the cause is usually one of the
  transformations that compile_model applies.
remedy: Rewrite the nodes. --repro DIR saves a small case to report.
