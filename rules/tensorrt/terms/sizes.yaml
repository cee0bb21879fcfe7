runtime: tensorrt
terms:
  has_dynamic_axis:
    doc: Some axis of input `i` changes in size. Unknown if inference has lost a size, and no other changes.
    args: [i]
    is: any(varies(i, k) for k in dynamic(i))
  shown_to_vary:
    doc: Some axis of input `i` is known to change in size.
    args: [i]
    is: known(has_dynamic_axis(i)) and has_dynamic_axis(i)
  varies_for_parser:
    doc: Input `i` has a dynamic axis, or is a slice of such a tensor, whose size the parser does not work out.
    args: [i]
    is: shown_to_vary(i) or (producer(i) == "Slice" and producer(i).varies_for_parser(0))
  lacks_static_size:
    doc: An axis whose size the importer reads is known to change.
    is: |
      known(varies(1, -1)) and varies(1, -1) if op == "GatherND"
      else varies_for_parser(1) if op in ["Conv", "ConvTranspose"]
      else hardmax_is_dynamic if op == "Hardmax"
      else shown_to_vary(0) and before("8.6") if op == "ReverseSequence"
      else (shown_to_vary(0) or shown_to_vary(1)) and before("8.2") if op == "GatherElements"
      else has_dynamic_axis(0)
  hardmax_is_dynamic:
    doc: The axis of Hardmax is dynamic; or before opset 13 a later one is, or any two.
    is: >-
      varies(0, axis) if opset >= 13
      else any(varies(0, k) for k in range(axis, rank(0))) or len([k for k in dynamic(0) if varies(0, k)]) > 1
  has_wrong_rank:
    doc: The first input of a convolution, a pooling, LRN or GroupNormalization has a rank that the layer does not take.
    is: known(rank(0)) and (rank(0) < 4 if op == "LRN" else rank(0) < 3 if op == "GroupNormalization" else rank(0) > 5)
  cropped:
    doc: How much ConvTranspose crops from spatial axis `k`, to reach its `output_shape`.
    args: [k]
    is: >-
      stride(k) * (shape(0)[k + 2] - 1) + sum(attr("output_padding", [])[k:k + 1])
      + (kernel[k] - 1) * prod(attr("dilations", [])[k:k + 1]) + 1 - attr("output_shape")[k - len(kernel)]
