id: tensorrt-rtx/stft-complex
extends: tensorrt/stft-complex
source: survey
