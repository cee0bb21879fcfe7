runtime: onnxruntime
terms:
  highest_ir:
    doc: The highest IR version that this release reads.
    is: 14 if since("1.32") else 13 if since("1.24") else 11 if since("1.23") else 10 if since("1.18") else 9
  highest_opset:
    doc: The highest opset that this release reads.
    is: >-
      28 if since("1.32") else 26 if since("1.25") else 25 if since("1.24") else 23 if since("1.23") else
      22 if since("1.21") else 21 if since("1.18") else 20 if since("1.17") else 19
  highest_ml_opset:
    doc: The highest opset of `ai.onnx.ml` that this release reads.
    is: 5 if since("1.18") else 4 if since("1.17") else 3
