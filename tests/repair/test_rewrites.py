"""Every rewrite keeps what the model computes, as ONNX Runtime sees it."""

import tempfile
from pathlib import Path

import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compatlint.examination import Examination
from compatlint.options import Options
from compatlint.predict.examples import build_example, save_example
from compatlint.repair.draft import Draft
from compatlint.repair.proof import Prover
from compatlint.repair.rewrite import find_rewrite
from compatlint.resources import rewrite_names
from tests.repair.harness import CHOICE, all_cases

CASES = all_cases()


def test_every_rewrite_has_cases():
    assert sorted(CASES) == rewrite_names()


@pytest.mark.parametrize(
    ("name", "opset", "template"),
    [pytest.param(name, *case, id=f"{name}-{k}") for name, cases in CASES.items() for k, case in enumerate(cases)],
)
@settings(max_examples=25)
@given(data=st.data())
def test_rewrite_keeps_the_values(name, opset, template, data, pool, tmp_path):
    def choose(text):
        return CHOICE.sub(lambda match: data.draw(st.sampled_from(match[1].split("|"))), text)

    folder, graph = Path(tempfile.mkdtemp(dir=tmp_path)), choose(template)
    proto = build_example(graph, int(choose(opset)))
    if name == "declare-outputs":
        proto.graph.output[0].type.tensor_type.ClearField("shape")
    if "ceil_mode=1" in graph:  # onnx may have inferred a window too many
        for dim in proto.graph.output[0].type.tensor_type.shape.dim:
            dim.Clear()
    path = save_example(proto, folder / "before.onnx", external_weights=name == "embed-weights")
    rewrite = find_rewrite(name)
    with Examination(str(path), Options(tolerance=1e-4), pool) as before:
        nodes = before.model.graph.nodes
        site = next((node for node in nodes if node.name == "site"), nodes[-1])
        draft = Draft(before.plan, before.options, before.compute)
        draft.may_assume = True
        assert rewrite.suits(site, draft.static)
        rewrite.apply(draft, site)
        draft.save(folder / "after.onnx")
        with Examination(str(folder / "after.onnx"), Options(), pool) as after:
            proof = Prover(before).prove(after, unsafe=rewrite.unsafe)
    assert (proof.flaw, proof.gap) == (None, None)
    assert onnx.load(folder / "after.onnx", load_external_data=False) != onnx.load(path, load_external_data=False)
