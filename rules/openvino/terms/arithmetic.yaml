runtime: openvino
terms:
  fixed:
    doc: Input `i` is the same at every size, so OpenVINO folds it.
    args: [i]
    is: foldable(i) and not sized(i)
  adds_a_constant:
    doc: The node is an Add or a Sub with one fixed input.
    is: op in ["Add", "Sub"] and fixed(0) != fixed(1)
  shifted:
    doc: Input `i` is a sum with a constant, and nothing else reads it.
    args: [i]
    is: producer(i).adds_a_constant and len(producer(i).consumers) == 1
  huge:
    doc: Input `i` is one fixed float, so large that adding to it loses most digits of an ordinary number.
    args: [i]
    is: fixed(i) and floating(i) and size(i) == 1 and abs(value(i)[0]) >= 100000
  scales_channels:
    doc: Input `i` is fixed, and has one value for each channel of the result.
    args: [i]
    is: fixed(i) and size(i) > 1 and rank(i) >= out_rank - 1 > 0 and shape(i)[1 - out_rank] == size(i)
  has_negative:
    doc: The fixed input `i` holds a negative value, perhaps once it is dequantised.
    args: [i]
    is: |
      min(producer(i).value(0)) < (min(producer(i).value(2)) if producer(i).given(2) else 0)
      if producer(i) == "DequantizeLinear" else min(value(i)) < 0
  starts_arithmetic:
    doc: Input `i` comes from no node into which the CPU plugin would fuse the arithmetic after it.
    args: [i]
    is: |
      not producer(i) or producer(i) in ["Concat", "MaxPool", "Reshape", "Slice", "Split", "Transpose"] or (
        producer(i) == "DequantizeLinear" and (not producer(i).given(2) or producer(i).value(2) == [0])
        and (producer(i).producer(0) != "QuantizeLinear" or producer(i).producer(0).graph_output))
  reduces_around_channels:
    doc: The node reduces the first axis of three, or the last of a batch, and one node reads the result.
    is: |
      (op[:6] == "Reduce" or op in ["GlobalAveragePool", "GlobalMaxPool"]) and rank(0) == 3 and floating(0)
      and len(consumers) == 1 and not graph_output and (shape(0)[0] > 1 or before("2024.2")) and shape(0)[1] > 1
      and (op[:6] == "Global" or positive_axes == [2] or (positive_axes == [0] and attr("keepdims") == 1))
  has_zero_point:
    doc: The node is a DequantizeLinear of quantised activations, with a zero point other than 0.
    is: op == "DequantizeLinear" and producer(0) == "QuantizeLinear" and given(2) and fixed(2) and any(z != 0 for z in value(2))
  convolves_a_part:
    doc: The node is a Conv with fixed weights and no bias or groups, on one part of a Split of the channels.
    is: |
      op == "Conv" and producer(0) == "Split" and producer(0).axis == 1 and fixed(1) and not given(2) and attr("group") == 1
