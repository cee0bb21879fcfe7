runtime: opencv
terms:
  fed_by:
    doc: The nodes of the operator `name` that compute an input.
    args: [name]
    is: "[producer(i) for i in inputs if producer(i) == name]"
  centres:
    doc: The node subtracts a mean whose axes are an attribute.
    is: op == "Sub" and producer(1) == "ReduceMean" and producer(1).has("axes")
  is_deviation:
    doc: The node takes the root of a mean of squares plus a constant.
    is: op == "Sqrt" and producer(0) == "Add" and any(m.producer(0) == "Pow" for m in producer(0).fed_by("ReduceMean"))
  standardises:
    doc: The node divides a centred tensor by its deviation.
    is: op == "Div" and producer(0).centres and producer(1).is_deviation
  centring:
    doc: For a Mul that scales a standardised tensor, the Sub that centred it.
    is: "[d.producer(0) for d in fed_by('Div') if d.standardises][0]"
  mean_axes:
    doc: For such a Mul, the axes of the mean, counted from the front.
    is: centring.producer(1).positive_axes
  over_last_axes:
    doc: For such a Mul, the mean runs over the last axes.
    is: mean_axes == [k for k in range(mean_axes[0], centring.rank(0))]
  fused_as_layernorm:
    doc: The importer takes this Mul, with the nodes around it, for a LayerNormalization.
    is: |
      slots(fed_by("Div")[0]) == [0] and consumers[0].producer(0) == "Mul" if before("4.9")
      else before("4.10") or (over_last_axes and (centring.declared(0) or (since("5") and max(centring.producer(1).axes) < 0)))
  scaled_cubes:
    doc: For a Tanh of c * (x + k * x * x * x), the Mul by k.
    is: |
      [[m for m in a.fed_by("Mul") if any(cube.fed_by("Mul") != [] for cube in m.fed_by("Mul"))]
       for a in producer(0).fed_by("Add")][0]
  in_fast_depthwise:
    doc: The node is a Conv that takes the kernel for depthwise windows of side 3.
    is: |
      op == "Conv" and attr("group") > 1 and shape(1)[:2] == [attr("group"), 1] and kernel in [[3], [3, 3]]
      and max(pads[:len(kernel)] or [0]) <= 1 and (stride(len(kernel) - 1) == 1 or (stride(len(kernel) - 1) == 2 and not dilated))
  absorbed:
    doc: The node scales or shifts the result of a Conv that nothing else reads, and so becomes a part of it.
    is: |
      (op in ["BatchNormalization", "Identity"] or (op in ["Add", "Sub", "Mul", "Div"] and const(1) and per_channel(1)))
      and producer(0) == "Conv" and len(producer(0).consumers) == 1
  only_from:
    doc: Input `i` comes from a node of type `name`, and nothing else reads it.
    args: [i, name]
    is: producer(i) == name and len(producer(i).consumers) == 1
  erf_of_quotient:
    doc: Input `i` is the Erf of a Div.
    args: [i]
    is: producer(i) == "Erf" and producer(i).producer(0) == "Div"
  scales_erf_sum:
    doc: The node multiplies a constant by a sum that has the Erf of a Div in it, as in `0.5 * (1 + erf(x / c))`.
    is: >-
      op == "Mul" and any(literal(k) and producer(1 - k) == "Add" and (producer(1 - k).erf_of_quotient(0) or
      producer(1 - k).erf_of_quotient(1)) for k in [0, 1])
  swish_gate:
    doc: The node is a HardSigmoid with both attributes written, and alpha the very float32 that is nearest to 1/6.
    is: op == "HardSigmoid" and has("beta") and attr("beta") == 0.5 and attr("alpha") == 0.1666666716337204
  fused_as_swish:
    doc: The node is a Mul that the importer fuses with the node `gate`. Before 4.9 the gate must be its second operand.
    args: [gate]
    is: op == "Mul" and (producer(1) == gate or since("4.9"))
  joins_conv:
    doc: The node is an activation, a scale or a shift that a Conv before it would take over.
    is: |
      unary or op in ["Relu", "LeakyRelu", "Tanh", "Elu", "Clip", "BatchNormalization"]
      or (op in ["Add", "Sub", "Mul", "Div"] and const(1) and per_channel(1))
  ends_depthwise_after:
    doc: The node has one reader, and is such a depthwise Conv, or a part of one, that comes after `other`.
    args: [other]
    is: |
      len(consumers) == 1 and (
        producer(0).in_fast_depthwise and producer(0).follows(other) if absorbed else in_fast_depthwise and follows(other))
  in_tanh_gelu:
    doc: The Tanh takes c * (x + k * x * x * x), and is followed by an Add and a Mul.
    is: |
      producer(0) == "Mul" and producer(0).fed_by("Add") != [] and scaled_cubes != []
      and consumers == ["Add"] and consumers[0].consumers == ["Mul"]
  fills_in_sizes:
    doc: The node is the Where of PyTorch's `expand`, which turns each -1 of a Constant shape into 1.
    is: |
      op == "Where" and "Expand" in consumers and producer(0) == "Equal" and producer(1) == "ConstantOfShape"
      and producer(2) == "Constant" and producer(0).fed_by("Constant") != []
      and any(m.fed_by("ConstantOfShape") != [] and m.fed_by("Constant") != [] for m in producer(0).fed_by("Mul"))
  in_fused_expand:
    doc: The node is that Where or its Equal, and the importer replaces them with a constant.
    is: |
      before("4.9") and (fills_in_sizes or (op == "Equal" and any(c.fills_in_sizes for c in consumers)))
