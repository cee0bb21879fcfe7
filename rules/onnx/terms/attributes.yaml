runtime: onnx
terms:
  dilated:
    doc: The window has a dilation other than 1.
    is: any(d != 1 for d in attr("dilations", []))
  pads:
    doc: The padding, from the attribute or from the second input of Pad; beginnings first, then ends.
    is: attr("pads") if has("pads") else value(1) if op == "Pad" and given(1) else []
  uneven_pads:
    doc: Some axis is padded more at one end than at the other.
    is: pads[:len(pads) // 2] != pads[len(pads) // 2:]
  kernel:
    doc: The size of the window.
    is: attr("kernel_shape") or shape(1)[2:]
  stride:
    doc: The stride along spatial axis `k`.
    args: [k]
    is: attr("strides")[k] if attr("strides") else 1
  same_padding:
    doc: The total padding that `auto_pad` adds to spatial axis `k`.
    args: [k]
    is: >-
      max(0, (shape(0)[k + 2] - 1) // stride(k) * stride(k) + (kernel[k] - 1) * (attr("dilations") or [1, 1, 1])[k] +
      1 - shape(0)[k + 2]) if attr("auto_pad") in ["SAME_UPPER", "SAME_LOWER"] else 0
  padded:
    doc: The window reaches past the input somewhere.
    is: any(p != 0 for p in pads) or any(same_padding(k) > 0 for k in range(len(kernel)))
  rounds_up:
    doc: "`ceil_mode` is set and adds a window."
    is: >-
      attr("ceil_mode", 0) == 1 and attr("auto_pad") in ["NOTSET", "VALID"] and any(out_shape[k + 2] != (shape(0)[k +
      2] + sum(pads[k::len(kernel)]) - (kernel[k] - 1) * (attr("dilations") or [1, 1, 1])[k] - 1) // stride(k) + 1 for
      k in range(len(kernel)))
  natural_size:
    doc: The size that ConvTranspose gives to spatial axis `k` when it goes by its pads alone.
    args: [k]
    is: >-
      (shape(0)[k + 2] - 1) * stride(k) + (kernel[k] - 1) * (attr("dilations") or [1, 1, 1])[k] + 1
      + sum(attr("output_padding", [])[k:k + 1]) - sum(pads[k::len(kernel)])
  positive_axes:
    doc: The `axes`, counted from the front of the first input.
    is: "[a % rank(0) for a in axes] if rank(0) else []"
  coordinates:
    doc: The coordinate transformation of Resize or Upsample.
    is: attr("coordinate_transformation_mode", "asymmetric")
  zoom:
    doc: For each axis, the size of the output over that of the input.
    is: "[out_shape[k] / shape(0)[k] for k in range(rank(0))]"
  whole_zoom:
    doc: Every axis grows by a whole factor.
    is: all(z == int(z) for z in zoom)
  resize_extras:
    doc: Resize uses antialiasing or keeps the aspect ratio, both new in opset 18.
    is: attr("antialias", 0) == 1 or attr("keep_aspect_ratio_policy", "stretch") != "stretch"
  last_start:
    doc: >-
      Where the last window of a pooling starts along spatial axis `k` when its size is rounded up, counting the
      padding.
    args: [k]
    is: (shape(0)[k + 2] + sum(pads[k::len(kernel)]) - kernel[k] + stride(k) - 1) // stride(k) * stride(k)
  pad_before:
    doc: The padding at the start of spatial axis `k`.
    args: [k]
    is: sum(pads[k:k + 1])
  samples_as:
    doc: Nearest Resize has this coordinate transformation and this rounding.
    args: [transformation, rounding]
    is: coordinates == transformation and attr("nearest_mode") == rounding
  inexact_scale:
    doc: Resize has a constant scale for each of four axes, and that of the rows or columns does not give a whole size.
    is: >-
      const(2) and rank(0) == 4 and size(2) == 4 and any(abs(value(2)[k] * shape(0)[k] - out_shape[k]) > 0.001 for k
      in [2, 3])
  window_in_padding:
    doc: "`ceil_mode` would add a window that starts in the padding at the end, which the standard drops."
    is: >-
      attr("ceil_mode", 0) == 1 and attr("auto_pad") == "NOTSET" and not dilated
      and any(last_start(k) >= shape(0)[k + 2] + pad_before(k) for k in range(len(kernel)))
