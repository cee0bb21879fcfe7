runtime: tensorrt-rtx
terms:
  analysed_for_sizes:
    doc: The shape analyser follows a size back through this operator. A convolution, Softmax or a search ends that.
    is: >-
      computes_shapes or op in ["Abs", "Neg", "Not", "Floor", "Ceil", "Round", "Sqrt", "Exp", "Log", "Pow", "Clip",
      "Relu", "Sigmoid", "Tanh", "MatMul", "Gemm", "ReduceMean"]
  from_float_input:
    doc: The shape analyser follows input `i` back to an input of the model that has a fixed shape and is no integer.
    args: [i]
    is: |
      (floating(i) or dtype(i) == "bool") and dynamic(i) == [] if graph_input(i)
      else producer(i) and not foldable(i) and producer(i).analysed_for_sizes
        and any(producer(i).from_float_input(k) for k in producer(i).inputs)
  in_loop:
    doc: The node lies in the body of a Loop or a Scan, or in a branch there.
    is: parent in ["Loop", "Scan"] or (parent == "If" and parent.in_loop)
  differs_each_turn:
    doc: Input `i` of a node in a loop is computed from the values of the body's own inputs.
    args: [i]
    is: |
      given(i) and not graph_input(i) and not foldable(i) and (
        producer(i).in_loop and producer(i) not in ["Shape", "Size"]
        and any(producer(i).differs_each_turn(k) for k in producer(i).inputs)
        if producer(i) else True
      )
