runtime: onnx
terms:
  floating:
    doc: Input `i` has a floating-point type.
    args: [i]
    is: "\"float\" in dtype(i)"
  integer:
    doc: Input `i` has an integer type.
    args: [i]
    is: "\"int\" in dtype(i)"
  computed:
    doc: Input `i` is given, and the runtime does not know it while loading.
    args: [i]
    is: given(i) and not const(i)
  all_const:
    doc: The runtime knows every input while loading.
    is: all(const(i) for i in inputs)
  all_foldable:
    doc: Every input follows from constants and shapes.
    is: all(foldable(i) for i in inputs)
  spread:
    doc: The number of axes of input `i` that are longer than 1.
    args: [i]
    is: len([d for d in shape(i) if d != 1])
