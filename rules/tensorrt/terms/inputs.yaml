runtime: tensorrt
terms:
  is_rtx:
    doc: The target is TensorRT-RTX, which shares these terms, and whose versions start again at 1.
    is: before("8")
  counted_inputs:
    doc: The positions of the optional inputs that the importer reads whenever they are listed.
    is: |
      [2] if op in ["Conv", "Gemm", "Dropout", "QuantizeLinear", "DequantizeLinear"]
      else [1] if op in ["Squeeze", "Split", "Trilu"] or (op == "Clip" and n_in == 2)
      else [4] if op == "Slice"
      else [3, 4] if op in ["DeformConv", "RotaryEmbedding"]
      else []
  lacks_trip_count:
    doc: A Loop has no trip count, or from 8.5 one so large that the parser takes it for none.
    is: not given(0) or (const(0) and value(0)[0] >= 2147483647 and (since("8.5") or is_rtx))
  is_static_int32_slice:
    doc: Slice takes the shortcut for int32 constants on a static input, which does not count the axes.
    is: >-
      (since("10") or before("1.7")) and n_in == 3 and dtype(1) == "int32" and const(1) and const(2)
      and dynamic(0) == []
