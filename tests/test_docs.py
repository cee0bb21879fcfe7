"""The docs say what the product does."""

import re
from pathlib import Path

import pytest

from compatlint.cli.check import check
from compatlint.config import read_config
from compatlint.predict.schema import Rule
from tools import guides, reference

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)


def test_reference_is_current():
    written = {page.name: page.read_text(encoding="utf-8") for page in reference.FOLDER.iterdir()}
    assert written == reference.pages(), "run `python -m tools.reference`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_flag_and_rule_key_is_documented():
    usage, rules = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("usage.md", "writing-rules.md"))
    assert [flag for option in check.params for flag in option.opts if flag[0] == "-" and flag not in usage] == []
    assert [key for key in Rule.__struct_encode_fields__ if f"`{key}`" not in rules] == []


def test_the_example_config_is_valid(tmp_path):
    (tmp_path / "compatlint.toml").write_text(blocks("docs/configuration.md", "toml")[0])
    options = read_config(tmp_path / "compatlint.toml").options_for(tmp_path / "unity" / "agent.onnx", {})
    assert options.targets == ("barracuda@3.0",)


def test_the_example_rule_fires(tmp_path, model, check):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "rule.yaml").write_text(blocks("docs/writing-rules.md", "yaml")[0])
    path = model("(float[1,4,16,16] x) => (y) <float[4,4,9,9] w> { y = Conv<kernel_shape=[9,9]>(x, w) }")
    (finding,) = check(path, probe="never", rules=[tmp_path / "rules"]).findings
    assert (finding.rule, finding.message) == ("acme/large-kernel", "Conv has a kernel of [9, 9]")


@pytest.mark.parametrize("guide", guides.GUIDES, ids=lambda guide: guide.stem)
def test_a_guides_commands_give_the_results_that_it_shows(guide, tmp_path):
    def outline(page):
        """Verdicts, findings and suggested commands. The other lines have figures that differ between machines."""
        return re.findall(r"^(?:\S+\.onnx on .*|\w+\[.*|Checked .*| +compatlint .*)", page, re.M)

    page = guide.read_text(encoding="utf-8")
    assert outline(page)
    assert outline(guides.with_fresh_output(page, tmp_path)) == outline(page), "run `python -m tools.guides`"
