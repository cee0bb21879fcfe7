id: tensorrt-rtx/topk-above-3840
extends: tensorrt/topk-above-3840
effect: run
source: survey
