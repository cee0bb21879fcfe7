runtime: barracuda
terms:
  folded:
    doc: >-
      The importer computes the node as it reads it. Wider folding happens later, too late for nodes that need a
      constant.
    is: |
      inputs != [] and all_const and (
        op in ["Reshape", "Transpose", "Squeeze", "Unsqueeze", "Gather", "NonZero", "Range"] if since("2")
        else supported(op_type) if since("1")
        else since("0.3") and op in ["Reshape", "Squeeze", "Unsqueeze"]
      )
  from_shape:
    doc: Input `i` is computed from a Shape node.
    args: [i]
    is: >-
      producer(i) == "Shape" or (producer(i) and foldable(i) and any(producer(i).from_shape(k) for k in
      producer(i).inputs))
  whole_numbers:
    doc: Input `i` holds whole numbers, whatever its type.
    args: [i]
    is: |
      not floating(i)
      or producer(i) in ["Floor", "Ceil", "Round", "Sign", "Multinomial", "OneHot"]
      or (known(value(i)) and all(v == int(v) for v in value(i)))
      or (producer(i) in ["Cast", "Identity", "Reshape", "Slice", "Gather", "Squeeze", "Unsqueeze", "Transpose"]
          and producer(i).whole_numbers(0))
      or (producer(i) in ["Add", "Sub", "Mul", "Concat", "Min", "Max", "Neg", "Abs"]
          and all(producer(i).whole_numbers(k) for k in producer(i).inputs))
  scales:
    doc: The scales of Resize or Upsample, when it has those and not sizes.
    is: attr("scales") if has("scales") else value(n_in - 1) if n_in in [2, 3] and foldable(n_in - 1) else []
  max_rank:
    doc: The largest rank of an input or a constant.
    is: 6 if since("2") else 4
  stored_operands:
    doc: The positions of the constant operands that hold more than one value.
    is: >-
      [i for i in inputs if const(i) and size(i) > 1]
  rounds_as_floor:
    doc: >-
      The sampling of a nearest Resize picks the same pixels as asymmetric coordinates rounded down, when it enlarges
      by a whole factor.
    is: |
      samples_as("tf_half_pixel_for_nn", "floor")
      or (coordinates in ["half_pixel", "pytorch_half_pixel"] and "round" in attr("nearest_mode"))
      or (samples_as("asymmetric", "round_prefer_floor") and max(zoom) <= 2)
