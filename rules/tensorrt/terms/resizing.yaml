runtime: tensorrt
terms:
  interpolates_outer_axis:
    doc: Resize changes an axis before the last three if it is linear, or has a scale before the last two if cubic.
    is: >-
      attr("mode") != "nearest" and (attr("mode") != "cubic" or not given(3)) and known(zoom)
      and any(z != 1 for z in zoom[:-2 if attr("mode") == "cubic" else -3])
