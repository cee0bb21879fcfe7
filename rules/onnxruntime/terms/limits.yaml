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
  zero_spatial_padding:
    doc: The node is a Pad that adds zeros to the spatial axes alone, by constant amounts.
    is: >-
      attr("mode") == "constant" and (has("pads") or literal(1)) and not given(3) and min(pads) >= 0 and max(pads) > 0
      and pads[:2] == [0, 0] and pads[rank(0):rank(0) + 2] == [0, 0]
      and (literal(2) and value(2) == [0] if given(2) else attr("value", 0) == 0)
  removed_early:
    doc: The node does nothing, and the optimiser's first passes remove it.
    is: op in ["Identity", "Dropout"] and not graph_output
