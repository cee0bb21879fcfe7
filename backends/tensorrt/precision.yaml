# How each version is told to keep layers in FP32. The keys are described in docs/fp16.md.
- versions: "<8.4"
  advice: >-
    This trtexec has no flag for one layer. In the builder, set `BuilderFlag.OBEY_PRECISION_CONSTRAINTS`, and give
    `precision` and `set_output_type` the type `trt.float32` for the layers `{layers}`.
  source: https://github.com/NVIDIA/TensorRT/pull/2053
- versions: ">=8.4,<11"
  advice: "Give trtexec `--fp16 --precisionConstraints=obey --layerPrecisions={layers} --layerOutputTypes={writers}`."
  layer: "{name}:fp32"
  quotes_colons: true
  source: https://github.com/NVIDIA/TensorRT/pull/2053
- versions: ">=11"
  obeys_types: true
  advice: >-
    This version takes precision from the model's types, and has no --fp16. Convert with ModelOpt, and build the result:
    `python -m modelopt.onnx.autocast --onnx_path MODEL --output_path OUT --keep_io_types --nodes_to_exclude {layers}`.
  layer: "{pattern}$"
  separator: "|"
  source: https://docs.nvidia.com/deeplearning/tensorrt/11.0.0/api/migration/tensorrt-10x-to-11x-trtexec.html
