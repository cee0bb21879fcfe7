import numpy as np


def drift_notes(result):
    return [note for note in result.notes if note.startswith("FP16 drift")]


def test_each_output_has_its_measures(half):
    graph = "(float[2,2] x) => (y, logits, i) { y = Neg(x) logits = Abs(x) i = ArgMax(x) }"
    x = np.float32([[2049, 2049], [1, 2]])  # 2049 rounds to 2048
    assert drift_notes(half(graph, feeds={"x": x})) == [
        "FP16 drift of 'y': relative L2 error 0.00049, cosine similarity 1.000000, 0% of values affected.",
        "FP16 drift of 'logits': relative L2 error 0.00049, cosine similarity 1.000000, 0% of values affected, "
        "same top-1 in 2 of 2.",
        "FP16 drift of 'i': 0% of values affected.",
    ]


def test_of_many_outputs_the_worst_are_shown(half):
    names = [f"y{k}" for k in range(12)]
    body = " ".join(f"{name} = Neg(x)" for name in names)
    graph = (
        f"(float[4,32] x) => ({', '.join(names)}, last) <float k = {{9}}> {{ {body} a = Add(x, k) last = Sub(a, k) }}"
    )
    notes = drift_notes(half(graph))
    assert len(notes) == 4
    assert notes[0].startswith("FP16 drift of 'last'")
    assert notes[-1].startswith("FP16 drift of the other 10 outputs")
    assert "cosine similarity down to 1.000000" in notes[-1]
