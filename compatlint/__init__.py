"""Will this ONNX model load and give the right answers on the runtime you ship on?"""

__version__ = "0.1.0"
