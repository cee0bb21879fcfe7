runtime: tensorrt-rtx
terms:
  reduces_nothing:
    doc: The node is a reduction that the parser turns into a copy.
    is: op[:6] == "Reduce" and attr("noop_with_empty_axes", 0) == 1 and not given(1)
  requantised:
    doc: Input `i` comes from QuantizeLinear, whose uint8 the parser turns into int8.
    args: [i]
    is: producer(i) == "QuantizeLinear" or (given(i) and producer(i).given(0) and producer(i).carries_levels)
  carries_levels:
    doc: The node passes on uint8 values that come from QuantizeLinear.
    is: known(dtype(0)) and dtype(0) == "uint8" and requantised(0)
  is_half:
    doc: Input `i` is float16 or bfloat16.
    args: [i]
    is: dtype(i) in ["float16", "bfloat16"]
  is_copied_constant:
    doc: Input `i` is a constant that has passed only through Identity and Cast.
    args: [i]
    is: const(i) or (producer(i) in ["Identity", "Cast"] and producer(i).is_copied_constant(0))
