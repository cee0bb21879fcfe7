id: tensorrt-rtx/resize-opset-18
extends: tensorrt/resize-opset-18
when: resize_extras or (has("axes") and computed(2) and attr("axes") != range(rank(0)))
effect: load
why: The parser refuses antialias and keep_aspect_ratio_policy, and takes axes only with constant scales.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpCheckers.cpp (Resize)
