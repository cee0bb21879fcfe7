id: tensorrt-rtx/rank-above-8
extends: tensorrt/rank-above-8
source: survey
