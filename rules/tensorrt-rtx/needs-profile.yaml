id: tensorrt-rtx/needs-profile
extends: tensorrt/needs-profile
remedy: Give the builder a profile from {bounds("min")} to {bounds("max")}.{profile_advice}
source: https://docs.nvidia.com/deeplearning/tensorrt/latest/_static/python-api/infer/Core/OptimizationProfile.html
