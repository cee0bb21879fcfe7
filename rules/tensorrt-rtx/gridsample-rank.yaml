id: tensorrt-rtx/gridsample-rank
title: GridSample works on a volume
versions: <1.6
ops: [GridSample]
when: rank(0) != 4
effect: load
why: The layer takes only images, until 1.6 adds volumes.
remedy: Sample each plane, and blend the results.
source:
  - https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
  - survey
examples:
  opset: 20
  bad: |
    (float[1,2,3,4,6] x, float[1,2,2,2,3] g) => (y) { y = GridSample(x, g) }
  good: |
    (float[1,2,4,6] x, float[1,2,2,2] g) => (y) { y = GridSample(x, g) }
