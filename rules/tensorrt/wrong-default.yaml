id: tensorrt/wrong-default
title: An attribute that is left out gets another default than the standard's
versions: ">=8.5"
unverified: ">=10.16"
ops: [Trilu, RoiAlign]
effect: wrong
why: >-
  Without `upper`, Trilu keeps the lower triangle. Without `sampling_ratio`, RoiAlign takes one sample in each bin, and
  not as many as the bin's size asks for.
remedy: Write the attribute out.
fix: write-defaults
cases:
  - title: The `upper` of Trilu
    ops: [Trilu]
    when: not has("upper")
    message: Trilu without `upper` keeps the lower triangle
    source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Trilu)
    examples:
      opset: 14
      bad: |
        (float[4,4] x) => (y) { y = Trilu(x) }
      good: |
        (float[4,4] x) => (y) { y = Trilu<upper=1>(x) }
  - title: The `sampling_ratio` of RoiAlign
    ops: [RoiAlign]
    when: not has("sampling_ratio")
    message: RoiAlign without `sampling_ratio` takes one sample in each bin
    source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (RoiAlign)
    examples:
      opset: 16
      bad: |
        (float[1,2,8,8] x) => (y) <float[1,4] r = {0, 0, 6, 6}, int64[1] b = {0}> { y = RoiAlign(x, r, b) }
      good: |
        (float[1,2,8,8] x) => (y) <float[1,4] r = {0, 0, 6, 6}, int64[1] b = {0}> {
          y = RoiAlign<sampling_ratio=0>(x, r, b)
        }
