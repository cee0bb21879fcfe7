id: tensorrt-rtx/dropout-training
extends: tensorrt/dropout-training
source: survey
