id: opencv/unpredicted
title: OpenCV fails in a way that no rule predicted
category: unpredicted
scope: built-in
effect: run
why: >
  The probe found this by running parts of the model on the real OpenCV. When several nodes fail only together, as in
  a faulty fusion, the finding names the others as related.
remedy: Try another version, or rewrite the node. --repro DIR saves a small case to report.
