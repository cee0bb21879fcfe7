"""`compatlint runtimes test`"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

import click

from compatlint.budget import Budget
from compatlint.cli.shared import host_option, own_rules_option, python_option, with_configured_rules
from compatlint.errors import RuntimeUnavailableError, UsageError
from compatlint.options import Options
from compatlint.plural import count
from compatlint.report import console
from compatlint.report.wording import plain
from compatlint.resources import RULES

if TYPE_CHECKING:
    from compatlint.pipeline.agreement import Standing
    from compatlint.runtimes.pool import Pool
    from compatlint.targets import Target

_TALLY: dict[Standing, str] = {
    "agrees": "agree",
    "disagrees": "disagree",
    "unsettled": "could not be settled",
    "untestable": "cannot be tested here",
}


@click.command()
@click.argument("names", metavar="TARGET...", nargs=-1, required=True)
@python_option
@host_option
@own_rules_option
@click.option("--only", metavar="PATTERN", default="*", help="Test the rules whose ids match, such as '*/resize-*'.")
@click.option("-v", "--verbose", is_flag=True, help="Also list the examples that agree or cannot be tested.")
def test(
    names: tuple[str, ...],
    pythons: tuple[Path, ...],
    host: str | None,
    folders: tuple[Path, ...],
    only: str,
    verbose: bool,
) -> int:
    """Run the rules' examples on a runtime, and list where it disagrees with them.

    Exits 1 if it does, and 2 if the runtime cannot be had or an example could not be settled.
    """
    from compatlint.runtimes.pool import Pool
    from compatlint.targets import parse_targets

    options = Options(targets=names, pythons=pythons, host=host, rule_folders=with_configured_rules(folders))
    lines: list[str] = []
    seen: set[Standing] = set()
    try:
        with console.progress_display() as progress, closing(Pool(progress)) as pool:
            for line, standing in (row for t in parse_targets(names) for row in _rows(t, options, pool, only)):
                seen |= {standing} if standing else set()
                lines += [line] if verbose or standing not in ("agrees", "untestable") else []
    finally:  # on a GPU this takes long, so what is known is printed however it ends
        console.show("".join(f"{plain(line)}\n" for line in lines))
    return 2 if "unsettled" in seen else int("disagrees" in seen)


def _heading(target: Target, options: Options, pool: Pool) -> Iterator[str]:
    resolved = pool.resolve(target, options)
    if not resolved.worker:
        raise RuntimeUnavailableError(f"{target.name} cannot be tested: {resolved.missing}")
    about = resolved.worker.about(Budget())
    evidence = "executed" if about.executes else "built"
    yield f"{resolved.target.name}: {evidence} on {target.backend.title} {about.version}, {about.device}"
    yield from (f"note: {note}" for note in (*resolved.target.notes, about.caveat) if note)


def _rows(target: Target, options: Options, pool: Pool, only: str) -> Iterator[tuple[str, Standing | None]]:
    """A heading, a line for each example, and a tally."""
    from compatlint.pipeline.agreement import forms_of, try_examples
    from compatlint.predict.rulebook import load_rulebook

    backend = target.backend
    rules = load_rulebook(backend.name, options.rule_folders).rules.values()
    # A user's rule may be for every target, under `onnx/` or a prefix of their own.
    own = (r for r in rules if r.rule.runtime == backend.name or not r.file.path.is_relative_to(RULES))
    forms = forms_of(r for r in own if fnmatchcase(r.rule.id, only))
    if not forms:
        raise UsageError(f"no rule of {backend.title} that matches {only!r} has examples")
    if all(form.rule.effect == "policy" for form in forms.values()):
        yield f"{target.name}: policies only, which need no runtime", None
    else:
        yield from ((line, None) for line in _heading(target, options, pool))
    counts: Counter[Standing] = Counter()
    for index, (name, form) in enumerate(forms.items(), 1):
        pool.progress("status", f"[{index}/{len(forms)}] {name}")
        for outcome in try_examples(form, target, options, pool):
            counts[outcome.standing] += 1
            yield (
                ": ".join(filter(None, (outcome.standing, f"{name}, {outcome.which} example", outcome.words))),
                outcome.standing,
            )
    tally = ", ".join(f"{counts[standing]} {words}" for standing, words in _TALLY.items() if counts[standing])
    yield f"Of {count(counts.total(), 'example')}, {tally}.", None
