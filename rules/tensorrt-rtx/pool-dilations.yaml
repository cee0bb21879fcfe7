id: tensorrt-rtx/pool-dilations
extends: tensorrt/pool-dilations
source: survey
