runtime: opencv
terms:
  padded_shape:
    doc: The shape of input `i`, with ones in front up to the rank of the result.
    args: [i]
    is: "[1 for k in range(out_rank - rank(i))] + shape(i)"
  one_run:
    doc: The axes of input `i` that are longer than 1 lie side by side, as the Scale layer needs.
    args: [i]
    is: >-
      len(long_axes(i)) == 0 or [padded_shape(i)[k] for k in range(long_axes(i)[0], long_axes(i)[-1] + 1)] ==
      out_shape[long_axes(i)[0]:long_axes(i)[-1] + 1]
  long_axes:
    doc: The axes of the result along which input `i` varies.
    args: [i]
    is: "[k for k in range(out_rank) if padded_shape(i)[k] != 1]"
  per_channel:
    doc: Input `i` varies along the first two axes of the result at most.
    args: [i]
    is: all(k < 2 for k in long_axes(i))
  leads_a_sample:
    doc: Input `i` has the result's sizes from the channels up to some axis, and ones before and after them.
    args: [i]
    is: |
      any(padded_shape(i) == [out_shape[j] if 0 < j <= k else 1 for j in range(out_rank)] for k in range(1, out_rank))
  smaller:
    doc: The position of the operand that is broadcast.
    is: 0 if size(0) < size(1) else 1
  one_d_pads_differ:
    doc: A 1-D window is padded more at the end than at the start, and the last window needs that.
    is: >-
      len(kernel) == 1 and uneven_pads and out_shape[2] != (shape(0)[2] + 2 * pads[0] - (kernel[0] - 1) *
      (attr("dilations") or [1])[0] - 1 + (stride(0) - 1) * attr("ceil_mode", 0)) // stride(0) + 1
  same_shapes:
    doc: The first two inputs have one shape.
    is: shape(0) == shape(1)
  fits_as_bias:
    doc: The constant input `i` holds one sample, one row, or one value for each channel.
    args: [i]
    is: |
      (out_shape[0] == 1 and size(i) == prod(out_shape[1:]))
      or (rank(i) == 1 and size(i) == out_shape[-1])
      or (long_axes(i) == [1] and (out_shape[0] == 1 or rank(i) < out_rank))
  repeated_axes:
    doc: The axes of the result along which the first input is repeated.
    is: "[k for k in range(out_rank) if padded_shape(0)[k] != out_shape[k]]"
  merged_axes:
    doc: The first axis of each run of the result's axes along which the same operands vary. Axes of length 1 are left out.
    is: |
      [k for k in range(out_rank) if out_shape[k] > 1 and [varying_along(k)] !=
       [varying_along(j) for j in range(k) if out_shape[j] > 1][-1:]]
  varying_along:
    doc: The positions of the inputs that vary along axis `k` of the result.
    args: [k]
    is: "[i for i in inputs if padded_shape(i)[k] > 1]"
