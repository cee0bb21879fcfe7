runtime: tensorrt
terms:
  is_scaled:
    doc: Input `i` is the product of a tensor and a number that does not depend on the data.
    args: [i]
    is: producer(i) == "Mul" and producer(i).foldable(1) and producer(i).size(1) == 1
  feeds_softmax:
    doc: A Softmax reads the result, directly or after a mask has been added.
    is: any(reader == "Softmax" or (reader == "Add" and "Softmax" in reader.consumers) for reader in consumers)
