id: tensorrt-rtx/lp-order
extends: tensorrt/lp-order
source: survey
