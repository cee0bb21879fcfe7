runtime: opencv
terms:
  reduce_splits_unevenly:
    doc: The reduction is large enough for several threads, and keeps axes on both sides of its last kept run.
    is: >-
      prod(out_shape) * prod(shape(0)[k] for k in positive_axes) >= 1536 and False or size(0) >= 144 and
      prod(out_shape) >= 72 and len([k for k in range(rank(0)) if k not in positive_axes and shape(0)[k] > 1]) >= 3
