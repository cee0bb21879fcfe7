runtime: tensorrt
terms:
  size_inputs:
    doc: The positions of the inputs that become shape tensors, since the size of the result follows from their values.
    is: |
      [1] if op in ["Reshape", "Expand", "Tile", "Pad", "Split", "TopK", "OneHot", "Upsample"]
      else [1, 2, 4] if op == "Slice"
      else [0, 1, 2] if op == "Range"
      else [2, 3] if op == "Resize"
      else [0] if op == "ConstantOfShape"
      else []
  computes_shapes:
    doc: The builder can work the operator out on shape tensors, and then needs its inputs to be such tensors too.
    is: >-
      op in ["Identity", "Cast", "Concat", "Gather", "Slice", "Split", "Reshape", "Flatten", "Squeeze", "Unsqueeze",
      "Transpose", "Expand", "Tile", "Where", "Add", "Sub", "Mul", "Div", "Min", "Max", "Equal", "Less", "Greater",
      "And", "Or", "ReduceSum", "ReduceProd", "ReduceMin", "ReduceMax"]
      or (since("8.4") and op in ["Floor", "Ceil", "Round", "Abs", "Neg", "Not", "Sqrt", "Exp", "Log", "Relu"])
  needs_as_shape:
    doc: One of the inputs at `positions` has to be a shape tensor.
    args: [positions]
    is: any(i in size_inputs for i in positions) or (computes_shapes and decides_shape)
  decides_shape:
    doc: The values of an output of the node decide the size of some tensor.
    is: any(any(reader.needs_as_shape(reader.slots(this)) for reader in consumers(k)) for k in range(n_out))
  takes_as_shape:
    doc: The node reads the value called `name`, and needs it to be a shape tensor.
    args: [name]
    is: needs_as_shape([i for i in inputs if input_name(i) == name])
  is_shape_tensor:
    doc: The model's input called `name` is small, fixed in shape, and decides a size with its values.
    args: [name]
    is: >-
      dtype_of(name) in ["int32", "int64"] and dynamic_of(name) == [] and prod(shape_of(name)) <= 64
      and any(reader.takes_as_shape(name) for reader in readers_of(name))
  shape_tensor_inputs:
    doc: The names of the model's inputs whose values the profile has to bound.
    is: "[name for name in model_inputs if known(is_shape_tensor(name)) and is_shape_tensor(name)]"
