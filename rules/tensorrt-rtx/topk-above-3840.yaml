id: tensorrt-rtx/topk-above-3840
extends: tensorrt/topk-above-3840
effect: run
source: https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h (ITopKLayer::setK)
