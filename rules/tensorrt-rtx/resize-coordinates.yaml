id: tensorrt-rtx/resize-coordinates
extends: tensorrt/resize-coordinates
when: coordinates in ["tf_crop_and_resize", "half_pixel_symmetric"]
why: Cropping and the symmetric mode are missing.
source: survey
