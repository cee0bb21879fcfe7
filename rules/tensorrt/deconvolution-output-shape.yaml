id: tensorrt/deconvolution-output-shape
title: ConvTranspose has an output_shape that the parser turns into the wrong padding
ops: [ConvTranspose]
when: has("output_shape") and attr("auto_pad") == "NOTSET"
effect: load
why: >-
  The parser works the padding out from the static size of the input, and refuses a negative amount at the start. Of an
  odd amount it crops the larger half from the end, where the standard crops it from the start.
remedy: Use `pads` and `output_padding` in place of `output_shape`.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (generatePadding)
cases:
  - title: The input is dynamic, or the output is longer than it allows
    when: any(varies(0, k + 2) or cropped(k) < -1 for k in range(rank(0) - 2))
    examples:
      bad: |
        (float[1,1,3,3] x) => (y) <float[1,2,3,3] w> { y = ConvTranspose<strides=[3,3], output_shape=[11,11]>(x, w) }
      good: |
        (float[1,1,3,3] x) => (y) <float[1,2,3,3] w> { y = ConvTranspose<strides=[3,3], output_shape=[10,10]>(x, w) }
  - title: An odd amount is cropped
    when: any(cropped(k) > 0 and cropped(k) % 2 == 1 for k in range(rank(0) - 2))
    effect: wrong
    fix: explicit-pads
    examples:
      bad: |
        (float[1,1,3,3] x) => (y) <float[1,2,3,3] w> { y = ConvTranspose<strides=[3,3], output_shape=[8,8]>(x, w) }
      good: |
        (float[1,1,3,3] x) => (y) <float[1,2,3,3] w> { y = ConvTranspose<strides=[3,3], output_shape=[7,7]>(x, w) }
