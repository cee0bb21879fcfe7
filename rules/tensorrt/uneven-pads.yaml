id: tensorrt/uneven-pads
title: Padding differs between the two ends of an axis
ops: [AveragePool, ConvTranspose, DeformConv]
effect: load
why: DeformConv needs equal padding. So do 3-D ConvTranspose and, give or take one, AveragePool before 8.5.
remedy: Pad or crop in a node of its own.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
cases:
  - title: AveragePool, before 8.5
    versions: <8.5
    ops: [AveragePool]
    when: len(pads) == 4 and any(pads[k + 2] - pads[k] not in [0, 1] for k in [0, 1])
    examples:
      bad: |
        (float[1,4,8,8] x) => (y) { y = AveragePool<kernel_shape=[3,3], pads=[1,1,0,0]>(x) }
      good: |
        (float[1,4,8,8] x) => (y) { y = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1]>(x) }
  - title: ConvTranspose in 3-D, before 8.5
    versions: <8.5
    ops: [ConvTranspose]
    when: len(pads) == 6 and uneven_pads
    examples:
      bad: |
        (float[1,2,4,4,4] x) => (y) <float[2,2,3,3,3] w> { y = ConvTranspose<pads=[1,1,1,0,0,0]>(x, w) }
      good: |
        (float[1,2,4,4,4] x) => (y) <float[2,2,3,3,3] w> { y = ConvTranspose<pads=[1,1,1,1,1,1]>(x, w) }
  - title: DeformConv
    ops: [DeformConv]
    when: uneven_pads
    examples:
      opset: 19
      bad: |
        (float[1,2,4,4] x, float[1,2,6,6] o) => (float[1,2,6,6] y) <float[2,2,1,1] w> {
          y = DeformConv<pads=[2,2,0,0]>(x, w, o)
        }
      good: |
        (float[1,2,4,4] x, float[1,2,6,6] o) => (float[1,2,6,6] y) <float[2,2,1,1] w> {
          y = DeformConv<pads=[1,1,1,1]>(x, w, o)
        }
