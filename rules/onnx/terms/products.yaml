runtime: onnx
terms:
  full_range_int8:
    doc: Input `i` is an int8 weight that uses more than 7 bits. One too large to read quickly is taken to.
    args: [i]
    is: dtype(i) == "int8" and literal(i) and (size(i) > 4096 or max(value(i)) > 64 or min(value(i)) < -64)
  one_filter_a_group:
    doc: The node is a convolution whose weights, input `i`, have one filter for each group.
    args: [i]
    is: attr("group", 1) > 1 and shape(i)[:2] == [attr("group"), 1]
  quantised_product:
    doc: Both factors are dequantised, the second from int8 weights of more than 7 bits, and it is not depthwise.
    is: >-
      producer(0) == "DequantizeLinear" and producer(1) == "DequantizeLinear" and producer(1).full_range_int8(0) and
      not one_filter_a_group(1)
