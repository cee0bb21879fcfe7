id: ncnn/gather-form
title: Gather is neither a selection nor a plain embedding
ops: [Gather]
effect: load
why: >-
  ncnn has no Gather. pnnx turns one with constant indices into a crop at the first of them, and one without attributes
  on a constant table into Embed.
remedy: Select with Slice.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_embedding.cpp
cases:
  - title: A table of fewer than eight rows
    when: embedding and shape(0)[0] < 8
    effect: crash
    says: out of data bounds
    message: pnnx tries the model on the index 7, and this table has {shape(0)[0]} rows
    remedy: Pad the table to eight rows.
    examples:
      bad: |
        (int64[1,5] x) => (y) <float[2,6] w> { y = Gather(w, x) }
      good: |
        (int64[1,5] x) => (y) <float[20,6] w> { y = Gather(w, x) }
  - title: An embedding with its axis written out
    when: embedding and has("axis")
    says: not exists or registered
    message: pnnx does not know an embedding that has axis=0
    remedy: Delete the attribute.
    fix: drop-default-attributes
    examples:
      bad: |
        (int64[1,5] x) => (y) <float[20,6] w> { y = Gather<axis=0>(w, x) }
      good: |
        (int64[1,5] x) => (y) <float[20,6] w> { y = Gather(w, x) }
  - title: Several indices
    when: not embedding and not (const(1) and size(1) == 1)
    effect: [wrong, load, run, crash]
    message: ncnn cannot gather by {"a list of" if const(1) else "computed"} indices
    fix: gather-to-slices
    examples:
      bad: |
        (float[1,4,6] x) => (y) <int64[3] i = {4, 0, 2}> { y = Gather<axis=2>(x, i) }
      good: |
        (float[1,4,6] x) => (y) <int64 i = {4}> { y = Gather<axis=2>(x, i) }
  - title: A selection that leaves its axis to the default
    when: not embedding and not has("axis")
    says: not exists or registered
    message: pnnx does not know a selection without an axis
    remedy: Write axis=0.
    fix: explicit-attributes
    source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/Tensor_select.cpp (Tensor_select_onnx)
    examples:
      bad: |
        (float[4,6] x) => (y) <int64 i = {1}> { y = Gather(x, i) }
      good: |
        (float[4,6] x) => (y) <int64 i = {1}> { y = Gather<axis=0>(x, i) }
  - title: A list of one index, whose axis a later node needs
    when: >-
      not embedding and rank(1) > 0 and prod(shape(0)[:axis]) > 1
      and any(reader.op in ["Add", "Sub", "Mul", "Div", "Concat", "Expand"] and reader.out_shape != out_shape
      for reader in consumers)
    effect: [wrong, run, crash]
    message: pnnx drops the axis of this Gather, which the next node needs
    fix: gather-to-slices
    source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/convert_Tensor_select.cpp (convert_Tensor_select)
    examples:
      bad: |
        (float[2,4,6] x) => (y) <int64[1] i = {1}> { t = Gather<axis=1>(x, i)  y = Add(t, x) }
      good: |
        (float[2,4,6] x) => (y) <int64[1] i = {1}> { t = Gather<axis=1>(x, i)  y = Relu(t) }
