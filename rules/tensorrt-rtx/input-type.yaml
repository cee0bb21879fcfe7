id: tensorrt-rtx/input-type
extends: tensorrt/input-type
when: any(dtype_of(name) in wide_types for name in model_inputs)
says: convertDtype
why: Inputs may be float, int8, uint8, int32, int64 or bool.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (convertDtype)
