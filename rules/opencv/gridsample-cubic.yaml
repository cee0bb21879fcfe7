id: opencv/gridsample-cubic
title: GridSample is bicubic
versions: ">=5.0,<5.1"
ops: [GridSample]
when: "\"cubic\" in attr(\"mode\")"
effect: wrong
why: The layer gives other values than the standard.
remedy: Use bilinear.
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/gridsample_layer.cpp#L41 (getCubicCoeffs)
examples:
  opset: 16
  bad: |
    (float[1,4,7,8] x, float[1,3,3,2] g) => (y) { y = GridSample<mode="bicubic">(x, g) }
  good: |
    (float[1,4,7,8] x, float[1,3,3,2] g) => (y) { y = GridSample(x, g) }
