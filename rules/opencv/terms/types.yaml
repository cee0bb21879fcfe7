runtime: opencv
terms:
  from_integers:
    doc: Input `i` is a single size that was cast to float.
    args: [i]
    is: size(i) == 1 and producer(i) == "Cast" and producer(i).integer(0)
