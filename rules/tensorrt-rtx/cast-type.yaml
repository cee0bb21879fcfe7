id: tensorrt-rtx/cast-type
extends: tensorrt/cast-type
when: out_dtype in wide_types or "float8" in out_dtype
message: TensorRT-RTX cannot cast {dtype(0)} to {out_dtype}
why: Cast makes only the types that an input may have. 8-bit floats come from QuantizeLinear alone.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (convertDtype)
