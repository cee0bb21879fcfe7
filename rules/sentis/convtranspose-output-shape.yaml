id: sentis/convtranspose-output-shape
title: ConvTranspose ignores output_shape
ops: [ConvTranspose]
when: has("output_shape")
effect: wrong
severity: warning
why: The importer warns and works the size out from the pads, which may give another.
remedy: Write pads and output_padding instead.
fix: explicit-pads
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<output_shape=[9,10]>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose(x, w) }
