id: tensorrt-rtx/slice-without-axes
extends: tensorrt/slice-without-axes
source: survey
