id: tensorrt-rtx/squeeze-dynamic
extends: tensorrt/squeeze-dynamic
versions: <1.7
fix: []
source: survey
