id: onnxruntime/pool-ceil-mode
extends: ncnn/pool-ceil-mode
versions: <1.21
why: The size is rounded up, and every window is kept. The standard drops that one.
remedy: Turn ceil_mode off at this size, or use a newer release.
source: https://github.com/microsoft/onnxruntime/blob/0c83cc28d7ab/onnxruntime/core/providers/cpu/nn/pool_attributes.h (PoolAttributes::ComputeOutputSize)
