format: 1
runtime: opencv
terms:
  filters:
    doc: The number of output channels.
    is: shape(1)[0]
