id: tensorrt-rtx/resize-outer-axes
extends: tensorrt/resize-outer-axes
source: survey
