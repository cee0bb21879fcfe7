id: tensorrt/scan-form
title: Scan has a form that the parser does not read
ops: [Scan]
effect: load
why: >-
  The parser needs a carried value, and counts a negative axis from the eighth. Of the form of opset 8 it refuses
  `sequence_lens`, and ignores `directions`.
remedy: Write the loop with a carried value and with axes that count from the front, at opset 9 or later.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Scan)
cases:
  - title: The lengths or directions of opset 8
    when: opset < 9 and (given(0) or 1 in attr("directions", []))
    effect: [load, wrong]
    examples:
      opset: 8
      bad: |
        (float[1,6] s, float[1,4,6] x) => (float[1,6] y) <int64[1] n = {4}> {
          y = Scan<num_scan_inputs=1, body = b (float[6] a, float[6] v) => (float[6] c) { c = Add(a, v) }>(n, s, x)
        }
      good: |
        (float[1,6] s, float[1,4,6] x) => (y) { y = Add(s, x) }
  - title: No carried value, or a negative axis
    when: >-
      n_in == attr("num_scan_inputs")
      or any(a < 0 for a in attr("scan_input_axes", []) + attr("scan_output_axes", []))
    examples:
      bad: |
        (float[4,6] x) => (float[4,6] y) {
          y = Scan<num_scan_inputs=1, body = b (float[6] v) => (float[6] w) { w = Neg(v) }>(x)
        }
      good: |
        (float[6] s, float[4,6] x) => (float[6] y) {
          y = Scan<num_scan_inputs=1, body = b (float[6] a, float[6] v) => (float[6] c) { c = Add(a, v) }>(s, x)
        }
