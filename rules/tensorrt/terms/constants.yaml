runtime: tensorrt
terms:
  must_be_constant:
    doc: The positions of the inputs that this version reads while it imports the node.
    is: |
      [1] if op == "ReduceSum" or (op[:6] == "Reduce" and since("10"))
      else [1] if (op in ["Squeeze", "Unsqueeze"] and before("10.7")) or (op == "CumSum" and before("10.8"))
      else [1] if op == "TopK" and before("8.6")
      else [3] if op == "Slice" and before("10.3")
      else [1, 2, 3] if op == "STFT"
      else [1, 2] if op == "InstanceNormalization" and before("10")
      else [1, 2] if op in ["Pad", "Split"] and before("8.2")
      else [3] if op == "Pad" and since("10") and before("10.4")
      else [] if since("8.5")
      else [2] if op in ["Conv", "ConvTranspose"]
      else [2, 3, 4] if op == "NonMaxSuppression"
      else [n_in - 1] if op in ["Resize", "Upsample"] and n_in in [2, 3]
      else []
