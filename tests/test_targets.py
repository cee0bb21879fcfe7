"""`+VARIANT` is valid wherever a target is."""

import msgspec
import pytest

from compatlint import targets
from compatlint.errors import UsageError
from compatlint.options import Ignore
from compatlint.report.summary import version_summaries
from compatlint.results import Finding, Result


@pytest.fixture(autouse=True)
def _tensorrt_has_a_variant(monkeypatch):
    variants = {"other": targets.Variant(tolerance=0.5)}
    backend = msgspec.structs.replace(targets.find_backend("tensorrt"), variants=variants)
    monkeypatch.setitem(targets.backends(), "tensorrt", backend)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("tensorrt+other", "tensorrt+other"),
        ("TensorRT@10.3 + Other", "tensorrt@10.3+other"),
        ("tensorrt@jetpack-6.2+other", "tensorrt@10.3+other"),
        ("tensorrt@all+other", "tensorrt@8.0+other"),
    ],
)
def test_the_name_includes_the_variant(text, name):
    target = targets.parse_targets([text])[0]
    assert (target.name, target.variant.name, target.variant.tolerance) == (name, "other", 0.5)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tensorrt+othre", "Did you mean 'other'"),
        ("tensorrt@10.3+", "choose from other"),
        ("tensorrt+other@10.3", "the variant comes last"),
        ("barracuda+other", "Barracuda has none"),
    ],
)
def test_a_wrong_variant_is_named(text, words):
    with pytest.raises(UsageError, match=words):
        targets.parse_targets([text])


def test_the_variant_outlives_settling_the_version(example, check):
    assert check(example("clean"), "tensorrt+other", probe="never").target.endswith("+other")


@pytest.mark.parametrize(
    ("pattern", "covered"),
    [
        ("tensorrt", [True, True]),
        ("tensorrt@10.3", [True, True]),
        ("tensorrt+other", [False, True]),
        ("*+other", [False, True]),
        ("tensorrt@8.*+other", [False, False]),
    ],
)
def test_an_ignore_covers_what_it_leaves_unsaid(pattern, covered):
    finding = Finding(rule="a/b", severity="error", effect="load", node=None, message="", title="", remedy="")
    ignore = Ignore(rule="a/b", reason="known", target=pattern)
    assert [ignore.covers(finding, name) for name in ("tensorrt@10.3", "tensorrt@10.3+other")] == covered


def test_each_variant_has_its_own_summary_of_versions():
    names = [f"tensorrt@10.{minor}{variant}" for variant in ("", "+other") for minor in range(3)]
    results = [Result(model="m", target=name, verdict="compatible") for name in names]
    assert [line.partition(":")[0] for line in version_summaries(results)] == ["tensorrt", "tensorrt+other"]
