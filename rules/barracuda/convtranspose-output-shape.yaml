id: barracuda/convtranspose-output-shape
title: ConvTranspose ignores output_shape
versions: ">=0.3"
ops: [ConvTranspose]
when: has("output_shape") and any(out_shape[k + 2] != natural_size(k) for k in range(rank(0) - 2))
effect: wrong
why: The importer warns and works the size out from the pads, which gives another.
remedy: Write pads and output_padding instead.
fix: explicit-pads
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<strides=[2,2], output_shape=[13,15]>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<strides=[2,2], output_shape=[15,17]>(x, w) }
