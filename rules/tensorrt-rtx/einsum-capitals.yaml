id: tensorrt-rtx/einsum-capitals
extends: tensorrt/einsum-capitals
source: survey
