"""Options that several commands share."""

from __future__ import annotations

from pathlib import Path

import click

python_option = click.option(
    "--python",
    "pythons",
    type=click.Path(path_type=Path, readable=False),
    multiple=True,
    help="Probe the runtimes that this interpreter has. Repeatable.",
)
host_option = click.option("--host", metavar="[USER@]HOST", help="Probe on that host, through ssh.")
own_rules_option = click.option(
    "--rules", "folders", type=click.Path(path_type=Path), metavar="DIR", multiple=True, help="Add your own rules."
)


def with_configured_rules(folders: tuple[Path, ...]) -> tuple[Path, ...]:
    """Returns the config's rule folders followed by `folders`."""
    from compatlint.config import find_config

    return find_config(Path.cwd()).rule_folders + folders
