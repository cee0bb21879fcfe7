runtime: tensorrt
terms:
  trtexec:
    doc: A trtexec command whose profile covers the sizes being checked.
    is: >-
      "trtexec " + quoted("--onnx=" + model_path) + " " + quoted("--minShapes=" + profile("min")) + " " +
      quoted("--optShapes=" + profile("max")) + " " + quoted("--maxShapes=" + profile("max"))
  shape_inputs:
    doc: The positions of the inputs whose values decide a shape.
    is: "[1] if op in [\"Reshape\", \"Expand\", \"Tile\"] else [0] if op == \"ConstantOfShape\" else []"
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
