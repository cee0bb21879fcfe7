id: onnx/fp16-constant
title: A constant is too large for FP16
category: precision
scope: built-in
effect: wrong
why: >-
  FP16 ends at 65504, so a constant such as an attention mask's -1e9 becomes infinite. Multiplied by zero it gives NaN,
  and so does a Softmax over a row that is masked whole. Some builders clamp such weights, and none promises to.
remedy: Export with a constant that fits, such as -1e4 for a mask.
fix: [clamp-mask, clamp-constant]
source: https://github.com/NVIDIA/TensorRT/issues/2466
