id: tensorrt/uneven-pads
title: Padding differs between the two ends of an axis
ops: [AveragePool, ConvTranspose, DeformConv]
when: >-
  uneven_pads if op == "DeformConv" else before("8.5") and (len(pads) == 6 and uneven_pads if op == "ConvTranspose"
  else len(pads) == 4 and any(pads[k + 2] - pads[k] not in [0, 1] for k in [0, 1]))
effect: load
why: DeformConv needs equal padding. So do 3-D ConvTranspose and, give or take one, AveragePool before 8.5.
remedy: Pad or crop in a node of its own.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
examples:
  bad: |
    (float[1,4,8,8] x) => (y) { y = AveragePool<kernel_shape=[3,3], pads=[1,1,0,0]>(x) }
  good: |
    (float[1,4,8,8] x) => (y) { y = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1]>(x) }
