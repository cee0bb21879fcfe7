id: tensorrt-rtx/loop-shape-changes
extends: tensorrt/loop-shape-changes
effect: run
source: survey
