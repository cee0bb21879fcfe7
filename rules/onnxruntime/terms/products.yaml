runtime: onnxruntime
terms:
  full_range_int8:
    doc: Input `i` is an int8 weight that uses more than 7 bits. One too large to read quickly is taken to.
    args: [i]
    is: dtype(i) == "int8" and literal(i) and (size(i) > 4096 or max(value(i)) > 64 or min(value(i)) < -64)
  depthwise:
    doc: The node is a convolution whose weights, input `i`, have one filter for each group.
    args: [i]
    is: attr("group", 1) > 1 and shape(i)[:2] == [attr("group"), 1]
