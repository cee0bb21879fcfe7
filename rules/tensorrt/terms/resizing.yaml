runtime: tensorrt
terms:
  interpolates_outer_axis:
    doc: Resize has a scale for an axis before the last three if it is linear, or the last two if it is cubic.
    is: >-
      attr("mode") != "nearest" and given(2) and known(zoom)
      and any(z != 1 for z in zoom[:-3 if attr("mode") == "linear" else -2])
