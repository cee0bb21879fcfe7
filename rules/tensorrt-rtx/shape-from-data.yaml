id: tensorrt-rtx/shape-from-data
extends: tensorrt/shape-from-data
effect: [load, run]
source: https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h (ITensor::isShapeTensor)
