id: onnx/fp16-overflow
title: A value is too large for FP16
category: precision
scope: built-in
effect: wrong
why: >-
  What this node computes passes 65504 and becomes infinite, and later nodes turn that into zeros or NaN. A square does
  so from 256 on, which is why normalisations that are spelt out are the usual place. Only the first node of each such
  stretch is reported.
remedy: Keep these layers in FP32, or scale the values down before them.
