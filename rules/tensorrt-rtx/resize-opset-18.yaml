id: tensorrt-rtx/resize-opset-18
extends: tensorrt/resize-opset-18
when: resize_extras
effect: load
why: The parser refuses antialias and keep_aspect_ratio_policy.
source: survey
