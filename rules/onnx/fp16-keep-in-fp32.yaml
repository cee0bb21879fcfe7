id: onnx/fp16-keep-in-fp32
title: Some layers must stay in FP32
category: precision
scope: built-in
effect: usage
severity: note
why: >-
  The model fails in simulated FP16, and passes when these layers compute and store in FP32. The set is found by
  dropping layers for as long as the simulation still passes.
remedy: Build with the flags that the finding gives.
