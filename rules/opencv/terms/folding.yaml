runtime: opencv
terms:
  folded:
    doc: The importer computes the node while loading. 4.x does so for a fixed list of operators, and always for Shape.
    is: |
      inputs != [] and all_const and op not in ["If", "Loop", "DequantizeLinear"] if since("5")
      else op == "Shape" or in_fused_expand or (inputs != [] and all_const and (
        op in ["Gather", "Unsqueeze", "Squeeze", "Concat", "Slice", "Cast", "Reshape", "Transpose", "Flatten", "Expand",
               "ConstantOfShape", "Add", "Sub", "Mul", "Div"]
        or (since("4.7") and (op in ["Range", "Tile", "Identity"] or (unary and op != "Abs") or broadcasts))
        or (since("4.9") and op in ["GatherElements"])
      ))
  unary:
    doc: The operator maps each element on its own.
    is: >-
      op in ["Abs", "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Ceil", "Celu", "Cos", "Cosh", "Erf", "Exp",
      "Floor", "HardSigmoid", "HardSwish", "Log", "Not", "Reciprocal", "Round", "Selu", "Sigmoid", "Sign", "Sin",
      "Sinh", "Softplus", "Softsign", "Sqrt", "Tan", "Gelu", "Mish", "Dropout"]
  broadcasts:
    doc: The operator combines its inputs element by element.
    is: >-
      op in ["Add", "Sub", "Mul", "Div", "Pow", "Max", "Min", "Sum", "Mean", "Mod", "Where", "Equal", "Greater",
      "Less", "GreaterOrEqual", "LessOrEqual"]
  parameters:
    doc: The positions of the inputs that the 4.x importer reads while loading.
    is: |
      [1, 2, 3, 4] if op in ["Slice", "BatchNormalization"]
      else [0, 1, 2] if op == "Range"
      else [1, 2] if op in ["Clip", "Pad", "ConvTranspose"] or (op == "InstanceNormalization" and before("4.9"))
      else [1, 2] if op in ["QuantizeLinear", "DequantizeLinear"] and before("4.11")
      else [1, 2, 3] if op in ["LSTM", "GRU"]
      else [2, 3] if op == "Resize" and opset > 10
      else [1, 2, 3, 4, 5, 6, 7, 8] if op[:7] == "QLinear" and op != "QLinearMatMul"
      else [1, 2, 3, 4, 5, 6, 7] if op == "QLinearMatMul"
      else [0] if op == "ConstantOfShape"
      else [1] if op[:6] == "Reduce"
        or op in ["Reshape", "Expand", "Tile", "Squeeze", "Unsqueeze", "Split", "TopK", "PRelu", "Resize", "Upsample"]
      else []
  larger_batch:
    doc: These sizes have a first axis above 1 where it is dynamic.
    is: any(0 in dynamic_of(name) and shape_of(name)[0] > 1 for name in model_inputs)
  open_image:
    doc: An input has a dynamic axis other than the first.
    is: any(k > 0 for k in open_axes)
  counts_axes:
    doc: A node that follows needs the exact rank of the result.
    is: >-
      any(c in ["Transpose", "Concat", "Slice", "Gather", "Conv", "LSTM", "GRU"] or (c == "Softmax" and c.attr("axis")
      > 0) for c in consumers)
  baked:
    doc: Input `i` was folded for a batch of 1, and the batch is larger.
    args: [i]
    is: const(i) and sized(i) and larger_batch
  column:
    doc: Input `i` is a vector that 4.x holds as a column.
    args: [i]
    is: given(i) and rank(i) == 1 and size(i) > 1 and not stored(i) and not from_range(i)
  stored:
    doc: Input `i` is a literal or a Cast of one, so the importer remembers its true rank.
    args: [i]
    is: literal(i) or (producer(i) == "Cast" and producer(i).stored(0))
  from_range:
    doc: Input `i` is a Range or a Cast of one. From 4.10 the importer folds that into a row.
    args: [i]
    is: producer(i) == "Range" or (producer(i) == "Cast" and producer(i).from_range(0))
  plain_integers:
    doc: The node is a Constant with `value_int` or `value_ints`, which 5.x makes an int32 vector.
    is: op == "Constant" and (has("value_int") or has("value_ints"))
  needs_int64:
    doc: The node's inputs must have one type, and one of them is a true int64.
    is: |
      ((broadcasts and op != "Pow") or op in ["Concat", "Range"])
      and any(dtype(i) == "int64" and not producer(i).plain_integers and (literal(i) or not const(i)) for i in inputs)
  not_float32:
    doc: Input `i` is a constant that 4.x holds in a type other than float32. Stored floats are all converted to that.
    args: [i]
    is: |
      const(i) and (integer(i) or (producer(i) == "Cast" and (
        dtype(i) == "float16" or (dtype(i) == "float64" and producer(i).integer(0)))))
  reads_as_layer:
    doc: The importer turns each constant input of the node into a layer, which takes the constant's name.
    is: not all_const and (op == "Concat" or (broadcasts and since("4.7") and not is_fused_bias))
  is_fused_bias:
    doc: The node adds a stored bias to a product with stored weights, and from 4.10 becomes a part of the MatMul.
    is: |
      op == "Add" and since("4.10")
      and any(literal(1 - i) and only_from(i, "MatMul") and producer(i).literal(1) and not producer(i).literal(0) for i in [0, 1])
  from_mask:
    doc: Input `i` holds only zeros and ones, since it is cast from a boolean or is an input that is named as a mask.
    args: [i]
    is: |
      "mask" in lower(input_name(i)) if graph_input(i)
      else dtype(i) == "bool" or (
        producer(i) in ["Cast", "Expand", "Gather", "Reshape", "Slice", "Squeeze", "Unsqueeze"] and producer(i).from_mask(0))
  whole_numbers:
    doc: Input `i` holds no fractions, since it is rounded, or is copied from integers or booleans.
    args: [i]
    is: |
      not floating(i) or producer(i) in ["Floor", "Ceil", "Round", "Sign"] or (
        producer(i) in ["Abs", "Cast", "Expand", "Flatten", "Gather", "Identity", "Neg", "ReduceMax", "ReduceMin",
                        "ReduceSum", "Relu", "Reshape", "Slice", "Squeeze", "Transpose", "Unsqueeze"]
        and producer(i).whole_numbers(0))
  one_axis:
    doc: Input `i` is a Mat with one axis, as a vector is from 4.12 when it gets a used buffer. Any other has two or more.
    args: [i]
    is: since("4.12") and held_as(i) == "vector" and recycled(i)
  has_layer:
    doc: An earlier node has turned the constant input `i` into a layer, which takes the constant's name.
    args: [i]
    is: any(n.reads_as_layer or (since("4.9") and n == "MatMul" and same(i, n, 0)) for n in earlier_readers(i))
