id: openvino/convtranspose-same
title: ConvTranspose ignores auto_pad
ops: [ConvTranspose]
when: >-
  attr("auto_pad") in ["SAME_UPPER", "SAME_LOWER"] and not has("output_shape") and any(kernel[k] > stride(k) for k in
  range(len(kernel))) and (before("2025.4") or dynamic(0) != [])
effect: [wrong, load, run]
why: >-
  Without an output_shape nothing is cropped, so the output is too large. Since 2025.4 the importer works out the
  padding, but only for an input of a fixed shape.
remedy: Write the pads out.
fix: explicit-pads
source: https://github.com/openvinotoolkit/openvino/blob/02744ccab906/src/frontends/onnx/frontend/src/op/conv_transpose.cpp (conv_transpose)
examples:
  bad: |
    (float[N,4,7,8] x) => (y) <float[4,6,3,3] w> { y = ConvTranspose<auto_pad="SAME_UPPER">(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,6,3,3] w> { y = ConvTranspose<pads=[1,1,1,1]>(x, w) }
