- obeys_types: true
  advice: >-
    Precision comes from the model's types. Convert with ModelOpt, and build the result:
    `python -m modelopt.onnx.autocast --onnx_path MODEL --output_path OUT --keep_io_types --nodes_to_exclude {layers}`.
  layer: "{pattern}$"
  separator: "|"
  source: https://nvidia.github.io/Model-Optimizer/guides/8_autocast.html
