runtime: opencv
terms:
  scale_position:
    doc: The position of the input that holds the scale of a quantised operator's result.
    is: >-
      1 if op == "QuantizeLinear" else 0 if op_type == "QLinearConcat"
      else 6 if op_type in ["QLinearConv", "QLinearMatMul", "QLinearAdd", "QLinearMul"] else 3
  finds_its_scale:
    doc: The importer before 4.7 finds the result's scale, by its name or because it is that of the first input.
    is: |
      output_name[-9:] == "quantized" and (
        [input_name(scale_position), input_name(scale_position + 1)]
        == [output_name[:-9] + "scale", output_name[:-9] + "zero_point"]
        or (scale_position > 1 and same(1, this, scale_position) and same(2, this, scale_position + 1)))
  between_quantisers:
    doc: Each input is dequantised for this node alone and the result is quantised, so 5.x makes one integer layer of them.
    is: |
      n_in > 1 and not all_const and not graph_output and not same(0, this, 1)
      and all(only_from(i, "DequantizeLinear") and producer(i).given(2) and "int8" in producer(i).dtype(0) for i in inputs)
      and len(consumers) == 1 and any(
        c == "QuantizeLinear" and c.given(2) for c in (consumers[0].consumers if consumers[0] == "Relu" else consumers))
