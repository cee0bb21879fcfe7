id: tensorrt-rtx/needs-profile
extends: tensorrt/needs-profile
remedy: Give the builder a profile from {bounds("min")} to {bounds("max")}.{profile_advice}
source: survey
