"""The commands `compatlint rules` and `compatlint explain`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from compatlint.cli.shared import own_rules_option, with_configured_rules
from compatlint.errors import UsageError
from compatlint.options import did_you_mean
from compatlint.report import console


@click.command()
@click.argument("runtime", metavar="[NAME[@VERSION]]", required=False)
@click.option("-t", "--target", metavar="NAME[@VERSION]", help="The same as the argument.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@own_rules_option
def rules(runtime: str | None, target: str | None, form: str, folders: tuple[Path, ...]) -> None:
    """List the rules: all of them, or those of one runtime or version."""
    from compatlint.cli.explanation import listing
    from compatlint.predict.rulebook import all_rules
    from compatlint.predict.schema import as_list
    from compatlint.targets import parse_targets

    found = [loaded.rule for loaded in all_rules(with_configured_rules(folders)).values()]
    if name := runtime or target:
        targets = parse_targets([name])
        found = [
            rule
            for rule in found
            if any(rule.runtime == t.backend.name and (not t.asked or rule.applies_to(t.version)) for t in targets)
        ]
    rows = [{"id": r.id, "title": r.title, "versions": as_list(r.versions), "fixes": r.fixes} for r in found]
    console.show(json.dumps(rows, indent=2) + "\n" if form == "json" else listing(found))


@click.command()
@click.argument("rule")
@own_rules_option
def explain(rule: str, folders: tuple[Path, ...]) -> None:
    """Describe a rule: the fault, the versions that have it, the remedy and an example."""
    from compatlint.cli.explanation import explanation
    from compatlint.predict.rulebook import all_rules
    from compatlint.repair.rewrite import find_rewrite

    known = all_rules(with_configured_rules(folders))
    matches = [loaded.rule for name, loaded in known.items() if rule.lower() in (name, name.partition("/")[2])]
    if not matches:
        raise UsageError(f"no rule is called {rule!r}; `compatlint rules` lists them.{did_you_mean(rule, known)}")
    console.show("\n".join(explanation(m, {fix: find_rewrite(fix).summary for fix in m.fixes}) for m in matches))
