"""The steps from which `chains.py` builds its graphs: what exporters write, and NNSmith does not.

A step is `CONSTANTS; NODES` in ONNX's text syntax, with « and » for < and >. It reads x and writes y, and its other
values start with an underscore. <a|b> is a choice. $S is the shape of x, $R its rank, $A one of its axes, $B that axis
counted from the end, $D its size, $C the size of axis 1, $L that of the last axis, and $P a permutation of the axes.
`other` is an earlier value. A step that does not fit its input is drawn again.
"""

_ACTIVATION = "<Relu|Relu|Sigmoid|Tanh|LeakyRelu|Elu|HardSigmoid|HardSwish|Softplus|Abs|Neg|Erf|Identity>"
_REDUCE = "Reduce<Mean|Mean|Sum|Max|Min|L2>"
_QUANTIZER = "float _s = {0.0<3|5>}, <int8 _z = {<0|0|-3>}|uint8 _z = {<128|120>}>"
_SIZE = "_h = Shape(x) _n = Gather(_h, _i) _u = Unsqueeze(_n, _v0)"
_INDICES = "int64 _i0 = {0}, int64 _i1 = {1}, int64[1] _v0 = {0}, int64[1] _v1 = {1}, int64[1] _rest = {-1}"
_RECURRENT = 'hidden_size=3, direction="<forward|forward|reverse>"'

# Neighbours that optimisers fuse.
_LAYERS = [
    f"; y = {_ACTIVATION}(x)",
    f"; y = {_ACTIVATION}(x)",
    "float[<|1|$L|$S>] _c; y = <Add|Mul|Sub|Max>(<x, _c|x, _c|_c, x>)",
    "float[<|1|$L>] _c; y = Div(x, _c)",
    "; y = <Add|Add|Mul|Sub|Max|Min|Sum>(<x, other|other, x>)",
    "; y = Concat«axis=<$A|$B>»(<x, other|other, x|x, other, x>)",
    "float _a = {<0|-1>}, float _b = {<6|0.5>}; y = Clip(x, <_a, _b|_a|, _b>)",
    "; _g = <Sigmoid|HardSigmoid|Tanh>(x) y = Mul(<x, _g|_g, x>)",
    "float _c = {<2|3|1>}; y = Pow(x, _c)",
    "float _c = {1}; _a = Abs(x) _b = Add(_a, _c) _r = <Div(_c, _b)|Reciprocal(_b)|Sqrt(_b)> y = Mul(_r, x)",
    "; y = <Softmax|LogSoftmax>«axis=<$A|$B|-1>»(x)",
    "float[$L,<4|$L>] _w, float[<4|$L|1>] _b; _m = MatMul(x, _w) y = <Add(_m, _b)|Add(_b, _m)|Identity(_m)>",
    "float[4,$L] _w, float[4] _b; y = Gemm«transB=1<||, alpha=0.5|, beta=2.0>»(x, _w<, _b|>)",
    "; _t = Transpose«perm=[$P]»(other) y = MatMul(x, _t)",
    "float[$L] _g, float[$L] _b; y = LayerNormalization«axis=-1»(x, _g<, _b|>)",
    "float[$C] _g, float[$C] _b; y = <BatchNormalization(x, _g, _b, _b, _g)|InstanceNormalization(x, _g, _b)>",
    f"int64[1] _a = {{<$A|$B>}}; _r = {_REDUCE}<«keepdims=1»(x, _a)|«axes=[$A]»(x)> y = <Sub|Mul|Add>(x, _r)",
    f"int64[1] _a = {{<$A|$B>}}; y = {_REDUCE}<«keepdims=<0|1>»(x, _a)|«axes=[<$A|$B>], keepdims=<0|1>»(x)>",
    "float _c = {0}; _g = <Greater|Less>(x, _c) y = <Where(_g, x, _c)|Where(_g, other, x)|Cast«to=1»(_g)>",
]
_WINDOWS = [
    "float[<4|$C>,$C,3,3] _w; y = Conv«kernel_shape=[3,3], pads=[<1,1,1,1|0,0,0,0|0,0,1,1>], strides=[<1,1|1,1|2,2>]»"
    "(x, _w)",
    "float[$C,$C,1,1] _w, float[$C] _b; y = Conv«kernel_shape=[1,1]»(x, _w, _b)",
    "float[$C,1,3,3] _w; y = Conv«kernel_shape=[3,3], group=$C, pads=[1,1,1,1]»(x, _w)",
    "float[4,$C,3] _w, float[4] _b; y = Conv«kernel_shape=[3], pads=[<1,1|0,0|2,0>]»(x, _w, _b)",
    "float[$C,2,2,2] _w; y = ConvTranspose«kernel_shape=[2,2], strides=[2,2]»(x, _w)",
    "float[$C,1,1] _c; y = <Add|Mul|Sub|Div>(x, _c)",
    "float[4,$C,1,1] _w, float[4,1,1] _c; _t = Conv«kernel_shape=[1,1]»(x, _w) y = PRelu(_t, _c)",
    "; y = <Max|Average>Pool«kernel_shape=[<2,2|3,3>], strides=[<1,1|2,2>]<|, pads=[1,1,1,1]|, ceil_mode=1>»(x)",
    "; _g = Global<Average|Max>Pool(x) y = <Identity(_g)|Mul(x, _g)|Flatten(_g)>",
    'int64[8] _p = {0,0,1,<0|1>,0,0,1,1}; _q = Pad«mode="<constant|constant|reflect|edge>"»(x, _p) '
    "y = <Identity|MaxPool«kernel_shape=[2,2]»|AveragePool«kernel_shape=[3,3]<|, count_include_pad=1>»>(_q)",
    'float[4] _s = {1,1,2,2}; y = Resize«mode="<nearest|linear>", coordinate_transformation_mode='
    '"<half_pixel|asymmetric|align_corners>"<|, nearest_mode="floor">»(x, , _s)',
]
_MOVEMENT = [
    "; y = Transpose«perm=[$P]»(x)",
    "; y = Flatten«axis=$A»(x)",
    "int64[<2|3>] _s = {<0, -1|-1, $L|0, 1, -1|0, -1, $L>}; y = Reshape(x, _s)",
    "int64[1] _a = {<$A|$B>}; y = <Unsqueeze|Squeeze>(x, _a)",
    "int64[1] _a = {<$A|$B>}, int64[1] _b = {<0|1|-2>}, int64[1] _e = {<2|-1|9223372036854775807>}, "
    "int64[1] _s = {<1|1|2>}; y = Slice(x, _b, _e, _a, _s)",
    "int64[<|1>] _i = {<0|1>}; y = Gather«axis=<$A|$B>»(x, _i)",
    "; _a, _b = Split«axis=<$A|$B><|, num_outputs=2>»(x) y = <Mul(_a, _b)|Concat«axis=$A»(_b, _a)|Identity(_b)>",
]
_SHAPE_ARITHMETIC = [
    f"{_INDICES}, int64 _i = {{<0|$A>}}; {_SIZE} _t = Concat«axis=0»(<_u, _rest|_rest, _u|_u, _v1, _rest>) "
    "y = Reshape(x, _t)",
    f"{_INDICES}, int64 _i = {{$A}}, int64[1] _a = {{$A}}; {_SIZE} _e = Sub(_u, _v1) y = Slice(x, _v0, _e, _a)",
    f"{_INDICES}, int64 _i = {{-1}}; {_SIZE} _r = Range(_i0, _n, _i1) "
    "<_f = Cast«to=1»(_r) y = Add(x, _f)|y = Gather«axis=-1»(x, _r)>",
    f"{_INDICES}, int64 _i = {{$A}}; {_SIZE} _f = Cast«to=1»(<_n|_u>) _r = <Sqrt|Identity>(_f) y = <Div|Mul>(x, _r)",
    "; _h = Shape(x) _c = ConstantOfShape«value=float[1] {<0|2>}»(_h) y = <Add(x, _c)|Concat«axis=$A»(x, _c)>",
    "float[<1|$L>] _c; _h = Shape(x) _e = Expand(_c, _h) y = <Mul(x, _e)|Concat«axis=$A»(_e, x)>",
    "; _h = Shape(other) y = <Expand|Reshape>(x, _h)",
    "int64 _m = {-1}; _h = Shape(other) _l = Shape(_h) _o = ConstantOfShape«value=int64[1] {1}»(_l) _p = Mul(_o, _m) "
    "_e = Equal(_h, _p) _w = Where(_e, _o, _h) y = Expand(x, _w)",
]
_QUANTIZATION = [
    f"{_QUANTIZER}; _q = QuantizeLinear(x, _s, _z) y = DequantizeLinear(_q, _s, _z)",
    f"{_QUANTIZER}; _q = QuantizeLinear(x, _s, _z) _d = DequantizeLinear(_q, _s, _z) "
    "_t = <Relu(_d)|Sigmoid(_d)|Add(_d, _d)|Transpose«perm=[$P]»(_d)|MaxPool«kernel_shape=[2,2]»(_d)> "
    "_r = QuantizeLinear(_t, _s, _z) y = DequantizeLinear(_r, _s, _z)",
    f"{_QUANTIZER}, int8 _o = {{0}}, float _k = {{0.2371}}, <int8[$L,4] _w|int8[4,$C,1,1] _w>; "
    "_q = QuantizeLinear(x, _s, _z) _d = DequantizeLinear(_q, _s, _z) _f = DequantizeLinear(_w, _k, _o) "
    "_t = <MatMul|Conv«kernel_shape=[1,1]»>(_d, _f) _r = QuantizeLinear(_t, _s, _z) y = DequantizeLinear(_r, _s, _z)",
    f"{_QUANTIZER}, int8 _o = {{0}}, float _k = {{0.2371}}, <int8[$L,4] _w|int8[4,$C,1,1] _w>; "
    "_q = QuantizeLinear(x, _s, _z) _t = <QLinearMatMul|QLinearConv«kernel_shape=[1,1]»>"
    "(_q, _s, _z, _w, _k, _o, _s, _z) y = DequantizeLinear(_t, _s, _z)",
]
_RECURRENT_LAYERS = [
    f"float[1,{gates * 3},$L] _w, float[1,{gates * 3},3] _r, float[1,{gates * 6}] _b, int64[1] _a = {{1}}; "
    f"_o, _h = {layer}«{_RECURRENT}{option}»(x, _w, _r<, _b|>) y = <Squeeze(_o, _a)|Squeeze(_o, _a)|Identity(_h)>"
    for layer, gates, option in [("RNN", 1, ""), ("GRU", 3, ", linear_before_reset=<0|1>"), ("LSTM", 4, "")]
]
_CONTROL_FLOW = [
    "float _z = {0}; _m = ReduceSum«keepdims=0»(x) _c = Greater(_m, _z) y = If(_c) «then_branch = t () ⇒ "
    f"(float[$S] _p) {{ _p = {_ACTIVATION}(x) }}, else_branch = e () ⇒ (float[$S] _q) {{ _q = Add(x, <x|other>) }}»",
    "int64 _n = {<1|3>}, bool _c = {1}; _e = Loop(_n, _c, x) «body = b (int64 _i, bool _g, float[$S] _v) ⇒ "
    f"(bool _h, float[$S] _w) {{ _h = Identity(_g) _t = {_ACTIVATION}(_v) _w = Add(_t, <x|_v>) }}» y = Neg(_e)",
]

STEPS = (
    _LAYERS * 2 + _WINDOWS * 4 + _MOVEMENT * 2 + _SHAPE_ARITHMETIC + _QUANTIZATION + _RECURRENT_LAYERS + _CONTROL_FLOW
)
