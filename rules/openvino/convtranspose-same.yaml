id: openvino/convtranspose-same
title: ConvTranspose ignores auto_pad
versions: "<2025.4"
ops: [ConvTranspose]
when: >-
  attr("auto_pad") in ["SAME_UPPER", "SAME_LOWER"] and not has("output_shape") and any(kernel[k] > stride(k) for k in
  range(len(kernel)))
effect: [wrong, load, run]
why: Without an output_shape nothing is cropped, so the output is too large.
remedy: Write the pads out.
fix: explicit-pads
source: https://github.com/openvinotoolkit/openvino/blob/02744ccab906/src/frontends/onnx/frontend/src/op/conv_transpose.cpp (conv_transpose)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,6,3,3] w> { y = ConvTranspose<auto_pad="SAME_UPPER">(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,6,3,3] w> { y = ConvTranspose<pads=[1,1,1,1]>(x, w) }
