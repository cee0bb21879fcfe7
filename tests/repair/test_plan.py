"""A finding leads to the rewrites of its own rule."""

from dataclasses import replace

from compatlint.predict.rulebook import load_rulebook
from compatlint.repair.plan import RuleFixes
from compatlint.resources import RULES


def test_a_users_rule_with_the_id_of_a_bundled_one_keeps_its_own_fix(tmp_path):
    book = load_rulebook("opencv")
    bundled = next(loaded.rule for loaded in book.rules.values() if loaded.rule.fixes == ["pool-to-slices"])
    (file,) = (path for path in (RULES / "opencv").rglob("*.yaml") if f"id: {bundled.id}\n" in path.read_text())
    (tmp_path / "mine.yaml").write_text(file.read_text().replace("pool-to-slices", "window-in-2d"))
    fixes = RuleFixes(["opencv@4.10"], (tmp_path,))
    finding = bundled.finding(severity="error", effect="wrong", message="")
    assert fixes.named_for(replace(finding, fix="window-in-2d")) == ["window-in-2d"]
    assert fixes.named_for(replace(finding, fix="pool-to-slices")) == ["pool-to-slices"]
    assert fixes.named_for(finding) == ["pool-to-slices", "window-in-2d"]
