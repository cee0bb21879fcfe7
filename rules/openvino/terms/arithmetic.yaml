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
