runtime: tensorrt
terms:
  reads_uint8:
    doc: The first input is a uint8 tensor, and the node does more than convert it or take its shape.
    is: >-
      op not in ["Cast", "Identity", "Shape", "Size", "QuantizeLinear", "DequantizeLinear"]
      and computed(0) and known(dtype(0)) and dtype(0) == "uint8"
  wide_types:
    doc: The types that no version takes as an input or makes with Cast.
    is: >-
      ["int16", "uint16", "uint32", "uint64", "string", "complex64", "complex128", "sequence", "optional", "map"]
  refuses_type:
    doc: The version has no such type.
    args: [name]
    is: >-
      name in wide_types or (name == "uint8" and before("8.5")) or (name in ["bfloat16", "float8e4m3fn", "int4"] and
      before("10")) or (name == "float4e2m1" and before("10.8"))
