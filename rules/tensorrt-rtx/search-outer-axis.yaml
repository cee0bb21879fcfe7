id: tensorrt-rtx/search-outer-axis
extends: tensorrt/search-outer-axis
versions: <1.7
unverified: ">=1.5"
source: https://github.com/NVIDIA/TensorRT/blob/v10.3.0/include/NvInfer.h (INetworkDefinition::addTopK)
