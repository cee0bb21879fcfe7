runtime: tensorrt
terms:
  trtexec:
    doc: A trtexec command that builds and saves an engine, whose profile covers the sizes being checked.
    is: joined([quoted(word) for word in ["trtexec", "--onnx=" + model_path] + trtexec_options + trtexec_profile], " ")
  trtexec_options:
    doc: The options of trtexec that name the engine, the plugins and the precision.
    is: >-
      ["--saveEngine=" + (model_path[:-5] if lower(model_path[-5:]) == ".onnx" else model_path) + ".engine"]
      + [("--staticPlugins=" if since("8.6") else "--plugins=") + path for path in plugins]
      + (trtexec_precision if before("11") else []) + (["--workspace=1024"] if before("8.4") else [])
  trtexec_precision:
    doc: The flags for the precision that was asked for, and those without which the builder refuses the model's types.
    is: >-
      (["--fp16"] if precision == "fp16" or "float16" in model_dtypes else [])
      + (["--bf16"] if "bfloat16" in model_dtypes and since("10") else [])
      + (["--int8"] if "QuantizeLinear" in model_ops or "DequantizeLinear" in model_ops else [])
  trtexec_profile:
    doc: The options of trtexec that give the profile.
    is: '["--minShapes=" + bounds("min"), "--optShapes=" + bounds("max"), "--maxShapes=" + bounds("max")]'
  bounds:
    doc: The `min` or `max` end of the profile, with VALUES standing for the contents of each input that decides a size.
    args: [end]
    is: joined(([profile(end)] if open_axes else []) + [name + ":VALUES" for name in shape_tensor_inputs], ",")
  profile_advice:
    doc: What the user has yet to fill in.
    is: >-
      ("" if sizes_given else " Set your own range with --shape or --dim.")
      + (" Replace VALUES with the least, usual and greatest contents, as in 2x8." if shape_tensor_inputs else "")
  joined:
    doc: The texts, with `between` between them.
    args: [texts, between]
    is: texts[0] + (between + joined(texts[1:], between) if len(texts) > 1 else "")
  shape_inputs:
    doc: The positions of the inputs whose values are a whole shape.
    is: "[1] if op in [\"Reshape\", \"Expand\", \"Tile\"] else [0] if op == \"ConstantOfShape\" else []"
