id: tensorrt-rtx/lrn-size
extends: tensorrt/lrn-size
source: https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h (ILRNLayer::setWindowSize)
