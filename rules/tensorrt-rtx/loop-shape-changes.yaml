id: tensorrt-rtx/loop-shape-changes
extends: tensorrt/loop-shape-changes
effect: run
source:
  - https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
  - survey
