runtime: ncnn
terms:
  folded:
    doc: pnnx computes the node while converting, as it does with all that follows from constants and shapes.
    is: op in ["Constant", "Shape"] or (inputs != [] and all_foldable)
  recurrent:
    doc: The node is a recurrent layer.
    is: op in ["LSTM", "GRU", "RNN"]
  embedding:
    doc: The node looks up rows of a constant table.
    is: op == "Gather" and const(0) and computed(1) and axis == 0
  centres_last_axis:
    doc: The node is a mean over the last axis, which is then subtracted.
    is: op == "ReduceMean" and positive_axes == [rank(0) - 1] and consumers == ["Sub"]
  in_layer_norm:
    doc: The node is one of the two means of a layer normalisation, which pnnx fuses.
    is: >-
      centres_last_axis and "Pow" in consumers[0].consumers and "Div" in consumers[0].consumers or
      (op == "ReduceMean" and producer(0) == "Pow" and producer(0).producer(0) == "Sub" and
      producer(0).producer(0).producer(1).centres_last_axis)
  shuffles_pixels:
    doc: The node is the Transpose of PyTorch's pixel_shuffle or pixel_unshuffle.
    is: >-
      consumers == ["Reshape"] and (
      (attr("perm") == [0, 1, 4, 2, 5, 3] and consumers[0].out_shape[:2] == out_shape[:2]) or
      (attr("perm") == [0, 1, 3, 5, 2, 4] and consumers[0].out_shape[2:] == out_shape[4:]))
  cubes_for_gelu:
    doc: The node is the cube inside a tanh GELU, which pnnx fuses.
    is: >-
      const(1) and value(1) == [3] and any(
      reader == "Mul" and any(reader.literal(k) and abs(reader.value(k)[0] - 0.044715) < 0.0001 for k in [0, 1])
      for reader in consumers)
  flips:
    doc: The node is a Slice that reverses whole axes, with the bounds that PyTorch writes for flip.
    is: all(s == -1 for s in value(1) + value(4)) and all(end <= -9223372036854775807 for end in value(2))
  ceil_padding:
    doc: The padding that pnnx expects at the end of spatial axis `k` of a pool that was exported with ceil_mode.
    args: [k]
    is: >-
      pad_before(k) if stride(k) == 1 else
      (out_shape[k + 2] - 1) * stride(k) + kernel[k] + 1 - shape(0)[k + 2] - pad_before(k)
  pads_for_ceil_mode:
    doc: pnnx takes the pool's uneven pads for ceil_mode.
    is: attr("ceil_mode", 0) == 0 and all(pads[k + len(kernel)] == ceil_padding(k) for k in range(len(kernel)))
  samples_by_floor:
    doc: Nearest Resize picks the pixels that asymmetric coordinates, rounded down, would pick.
    is: >-
      samples_as("asymmetric", "floor") or all(z == 1 for z in zoom) or whole_zoom and (
      samples_as("half_pixel", "round_prefer_floor") or samples_as("pytorch_half_pixel", "round_prefer_floor") or
      samples_as("tf_half_pixel_for_nn", "floor") or samples_as("asymmetric", "round_prefer_floor") and max(zoom) <= 2)
  batch_layers:
    doc: The operators from which pnnx can learn that an axis is the batch.
    is: >-
      ["AveragePool", "BatchNormalization", "Conv", "ConvTranspose", "GlobalAveragePool", "GlobalMaxPool", "GridSample",
      "GroupNormalization", "InstanceNormalization", "LayerNormalization", "MaxPool", "PRelu", "Resize"]
