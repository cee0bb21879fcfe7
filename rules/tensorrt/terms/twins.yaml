runtime: tensorrt
terms:
  sums_otherwise:
    doc: "`other` is a CumSum with another axis, direction or treatment of the first element."
    args: [other]
    is: >-
      other == "CumSum" and (any(attr(name) != other.attr(name) for name in ["reverse", "exclusive"])
      or value(1)[0] % rank(0) != other.value(1)[0] % rank(0))
  earlier_casts:
    doc: For a Cast, the earlier ones that give the same result.
    is: '[c for c in earlier_readers(0) if c == "Cast" and c.out_dtype == out_dtype] if op == "Cast" else []'
