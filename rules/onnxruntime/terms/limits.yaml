runtime: onnxruntime
terms:
  highest_ir:
    doc: The highest IR version that this release reads.
    is: 14 if since("1.32") else 13 if since("1.24") else 11 if since("1.23") else 10 if since("1.18") else 9
  highest_opset:
    doc: The highest opset that this release reads.
    is: >-
      28 if since("1.32") else 26 if since("1.25") else 25 if since("1.24") else 23 if since("1.23") else
      22 if since("1.21") else 21 if since("1.18") else 20 if since("1.17") else 19
  highest_ml_opset:
    doc: The highest opset of `ai.onnx.ml` that this release reads.
    is: 5 if since("1.18") else 4 if since("1.17") else 3
  zero_spatial_padding:
    doc: The node is a Pad that adds zeros to the spatial axes alone, by constant amounts.
    is: >-
      attr("mode") == "constant" and (has("pads") or literal(1)) and not given(3) and min(pads) >= 0 and max(pads) > 0
      and pads[:2] == [0, 0] and pads[rank(0):rank(0) + 2] == [0, 0]
      and (literal(2) and value(2) == [0] if given(2) else attr("value", 0) == 0)
  removed_early:
    doc: The node does nothing, and the optimiser's first passes remove it.
    is: op in ["Identity", "Dropout"] and not graph_output
  has_one_reader:
    doc: One node reads the result, and it is no output. Most fusions need that.
    is: len(consumers) == 1 and not graph_output
  absorbs_pad:
    doc: The optimiser folds the Pad before this pool into the pool's own pads.
    is: >-
      attr("auto_pad") == "NOTSET" and producer(0) == "Pad" and producer(0).zero_spatial_padding
      and producer(0).has_one_reader and (has("pads") or since("1.20"))
  signed_input:
    doc: >-
      Input `i` is an input of the model, or is computed by an operator that gives negative values in ordinary use, and then
      at most moved or pooled.
    args: [i]
    is: >-
      graph_input(i) or producer(i) in ["Add", "BatchNormalization", "Conv", "ConvTranspose", "Elu", "Gelu", "HardSwish",
      "InstanceNormalization", "LeakyRelu", "Mish", "Mul", "PRelu", "Selu", "Sub", "Tanh"] or (producer(i) in ["AveragePool",
      "Concat", "GlobalAveragePool", "Identity", "MaxPool", "Reshape", "Slice", "Transpose"] and
      producer(i).signed_input(0))
  is_reciprocal:
    doc: The node is 1 / a, in the form that the optimiser fuses with a Mul after it.
    is: op == "Div" and literal(0) and size(0) == 1 and value(0) == [1] and has_one_reader
  scales_and_adds_axes:
    doc: The node multiplies or divides by one constant, which has more axes than the other operand.
    is: >-
      op in ["Mul", "Div"]
      and any(literal(k) and size(k) == 1 and rank(k) > rank(1 - k) for k in ([0, 1] if op == "Mul" else [1]))
  rms_division:
    doc: The Div of x / Sqrt(ReduceMean(Pow(x)) + epsilon), seen from the ReduceMean.
    is: consumers[0].consumers[0].consumers[0]
  in_rms_norm:
    doc: The node is the ReduceMean of an RMS normalisation with a scale, which the optimiser fuses.
    is: >-
      positive_axes == [rank(0) - 1] and producer(0) == "Pow" and producer(0).has_one_reader and consumers == ["Add"]
      and consumers[0].consumers == ["Sqrt"] and consumers[0].consumers[0].consumers == ["Div"]
      and rms_division.same(0, producer(0), 0) and rms_division.consumers == ["Mul"]
      and 1 in [rms_division.consumers[0].rank(k) for k in [0, 1]]
  swaps_last_axes:
    doc: The node is a Transpose of the last two axes alone.
    is: >-
      attr("perm") == range(rank(0) - 2) + [rank(0) - 1, rank(0) - 2] if has("perm") else rank(0) == 2
  fused_pad:
    doc: The pool's padding on spatial axis `k` once it has absorbed the Pad, at the start (0) or at the `end` (1).
    args: [k, end]
    is: producer(0).pads[k + 2 + end * rank(0)] + (pads[k + end * len(kernel)] if pads != [] else 0)
