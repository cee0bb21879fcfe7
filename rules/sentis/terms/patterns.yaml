runtime: sentis
terms:
  only_reader:
    doc: The operator of the one node that reads the result; empty if there are more, or it is an output.
    is: consumers[0].op if len(consumers) == 1 and not graph_output else ""
  root_mean_square:
    doc: The node is the Sqrt of the mean of squares over the last axis, plus a constant.
    is: |
      op == "Sqrt" and only_reader == "Div" and producer(0) == "Add" and producer(0).producer(0) == "ReduceMean"
      and producer(0).producer(0).axes == [-1] and producer(0).producer(0).producer(0) == "Pow"
      and producer(0).producer(0).producer(0).value(1) == [2]
  normalises:
    doc: The node is a Div by a `root_mean_square`, and only a Mul reads it.
    is: op == "Div" and only_reader == "Mul" and producer(1).root_mean_square
  along_last_axis:
    doc: Input `i` is a vector as long as the result's last axis.
    args: [i]
    is: shape(i) == out_shape[-1:]
  rounded_size:
    doc: The size of axis `k` of the input times the scale of Resize, rounded half to even.
    args: [k]
    is: |
      int(shape(0)[k] * value(n_in - 1)[k] + 0.5)
      - (1 if shape(0)[k] * value(n_in - 1)[k] % 2 == 0.5 else 0)
  foreign_type:
    doc: Sentis has no counterpart of the type called `name`.
    args: [name]
    is: name in ["string", "complex64", "complex128", "int4", "uint4"] or "float8" in name or "float4" in name
