"""Graphs on which resize-to-matmul must apply."""

from tests.repair.graphs import FEATURES, IMAGE, RESIZED, SCALES, assuming, case

COORDINATES = ('coordinate_transformation_mode='
               '"${half_pixel|half_pixel_symmetric|pytorch_half_pixel|align_corners|asymmetric}"')  # fmt: skip

CASES = [
    case(IMAGE, SCALES, 'y = Resize<coordinate_transformation_mode="${half_pixel|asymmetric}">(x, , s)', "13"),
    case(IMAGE, "float[4] s = {1,1,1.1,2}", 'y = Resize<nearest_mode="floor">(x, , s)', "13"),
    case("float[N,4,7,6] v", f"{SCALES}, float[4,4,1,1] w", f"{FEATURES} {RESIZED}", "13"),
    assuming(IMAGE, SCALES, RESIZED, "13"),
    case(IMAGE, "float[4] s = {1,1,${3|0.5|0.2|1.7},${2|0.7}}",
         f'y = Resize<{COORDINATES}, nearest_mode="${{round_prefer_floor|round_prefer_ceil|floor|ceil}}">(x, , s)',
         "19"),
    case(IMAGE, "float[4] s = {1,1,${3|0.5|1.7},2}", "y = Resize(x, s)", "10"),
    assuming("float[1,2,7,6] x", "int64[4] s = {1,2,${1|3|11},${4|13}}",
             f'y = Resize<{COORDINATES}, mode="${{linear|cubic}}", cubic_coeff_a=${{-0.5|-0.75}}>(x, , , s)', "19"),
    assuming("float[1,2,9,8] x", "float[4] s = {1,1,${0.5|0.3|1.5},0.7}",
             'y = Resize<mode="${linear|cubic}", antialias=1, exclude_outside=${0|1}>(x, , s)', "19"),
]  # fmt: skip
