id: tensorrt-rtx/batchnorm-training
extends: tensorrt/batchnorm-training
effect: load
why: The parser refuses the mode.
source: survey
