id: tensorrt-rtx/maxpool-indices
extends: tensorrt/maxpool-indices
source: survey
