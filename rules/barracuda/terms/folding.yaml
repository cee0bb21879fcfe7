runtime: barracuda
terms:
  all_settled:
    doc: Every input is known once folding has run, so the node is computed while importing.
    is: all(settled(i) for i in inputs)
  settled_operand:
    doc: Which input of an Add or a Mul is known once folding has run, if just one is; -1 otherwise.
    is: -1 if op not in ["Add", "Mul"] or settled(0) == settled(1) else 0 if settled(0) else 1
  row_of:
    doc: The node is an Add or a Mul with a constant of shape [1, 1, 1, `n`], where `n` is above 1.
    args: [n]
    is: settled_operand >= 0 and n > 1 and shape(settled_operand) == [1, 1, 1, n]
  wrong_axes:
    doc: The axes of the first input whose size the importer infers wrongly.
    is: "[k for k in range(rank(0)) if taken_shape(0)[k] != first_shape(0)[k]]"
  picks:
    doc: The positions that the node takes from a vector of length `n`. All of them, unless it is a Gather or a Slice.
    args: [n]
    is: |
      [k % n for k in value(1)] if op == "Gather" and foldable(1)
      else range(n)[value(1)[0]:value(2)[0]] if op == "Slice" and n_in > 2 and foldable(1) and foldable(2)
      else range(n)[attr("starts")[0]:attr("ends")[0]] if op == "Slice" and n_in == 1
      else range(n)
  long_step:
    doc: Slice has a step above 2, in either direction.
    is: given(4) and known(value(4)) and any(abs(s) > 2 for s in value(4))
  merged_with_neighbour:
    doc: The node is an Add or a Mul by a constant, next to another whose constant has the result's rank.
    is: |
      settled_operand >= 0 and any(
        n == op and n.settled_operand >= 0 and n.rank(n.settled_operand) == out_rank
        for n in [producer(1 - settled_operand)] + (consumers if len(consumers) == 1 else [])
      )
  unaligned_axes:
    doc: The sizes of those axes of input `i` that miss their partners when the result has rank 5.
    args: [i]
    is: shape(i)[:1 if channels_last else 2]
