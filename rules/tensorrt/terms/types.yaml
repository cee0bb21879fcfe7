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
  has_uint8:
    doc: The version has a uint8 type, as TensorRT-RTX always does. Before 8.5, such constants are read as int32.
    is: since("8.5") or is_rtx
  clips_by_elements:
    doc: Clip becomes Max and Min, because a bound is computed or blank.
    is: any(not const(i) for i in range(1, n_in))
  makes_other_floats:
    doc: The node makes a window or random numbers, in a type that the parser does not take there.
    is: >-
      (op[-6:] == "Window" and out_dtype != "float32")
      or (op[:6] == "Random" and has("dtype") and out_dtype not in ["float32", "float16"])
  packs_unevenly:
    doc: The 4-bit result does not fill whole bytes, or up to 10.3 a row of it does not.
    is: size(0) % 2 == 1 or (since("10") and before("10.4") and shape(0)[-1] % 2 == 1)
