"""The command `compatlint runtimes`, which lists, installs and removes runtimes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from compatlint.cli.agreement import test
from compatlint.errors import UsageError
from compatlint.naming import TargetName
from compatlint.report import console

if TYPE_CHECKING:
    from compatlint.targets import Backend, Release

_targets = click.argument("names", metavar="NAME[@VERSION]...", nargs=-1, required=True)


@click.group()
def runtimes() -> None:
    """Manage the runtimes that probes use. They are kept in the cache folder; set COMPATLINT_CACHE to move it."""


runtimes.add_command(test)


@runtimes.command("list")
def list_runtimes() -> None:
    """List the releases that can be probed, and where each one is."""
    from compatlint.options import Options
    from compatlint.progress import silent
    from compatlint.runtimes import store
    from compatlint.runtimes.pool import Pool
    from compatlint.targets import Target, backends

    rows, pool = [], Pool(silent)
    try:
        for backend in backends().values():
            if backend.probe and (own := pool.find_existing(Target(backend), Options(), [])) and own.worker:
                rows.append((f"{backend.name}@{own.worker.version()}", f"yours, in {own.worker.python}"))
            for release in backend.releases:
                if store.installed_python(backend, release):
                    rows.append(
                        (f"{backend.name}@{release.version}", f"installed in {store.folder_of(backend, release)}")
                    )
                elif release.install:
                    rows.append((f"{backend.name}@{release.version}", "not installed"))
    finally:
        pool.close()
    console.show("".join(f"{name:24} {state}\n" for name, state in rows))


@runtimes.command()
@_targets
def install(names: tuple[str, ...]) -> None:
    """Install runtimes ahead of time, such as opencv@4.10, opencv@all or tensorrt-rtx."""
    from compatlint.runtimes import store

    with console.progress_display() as progress:
        for backend, release in _releases(names):
            if backend.licence and release.install:
                progress("notice", f"{backend.title} comes under {backend.licence}")
            store.install(backend, release, progress)
            console.show(f"{backend.name}@{release.version} is in {store.folder_of(backend, release)}\n")


@runtimes.command()
@_targets
def remove(names: tuple[str, ...]) -> None:
    """Delete installed runtimes. A name with no version, or with @all, means every version."""
    from compatlint.progress import silent
    from compatlint.runtimes import store
    from compatlint.targets import find_backend

    for name in names:
        backend = find_backend(TargetName.split(name).runtime)
        is_all = TargetName.split(name).version in ("", "all")
        releases = backend.releases if is_all else [release for _, release in _releases((name,))]
        removed = [release.version for release in releases if store.remove(backend, release, silent)]
        console.show("".join(f"Removed {backend.name}@{v}\n" for v in removed) or f"{name} is not installed\n")


def _releases(names: tuple[str, ...]) -> list[tuple[Backend, Release]]:
    from compatlint.targets import parse_targets, series_of

    targets = parse_targets(names)
    for target in targets:
        if target.asked and series_of(target.asked) != series_of(target.version):
            raise UsageError(f"compatlint knows no wheel of {target.name}; install it yourself and pass --python")
    return [(target.backend, target.release or target.backend.releases[-1]) for target in targets]
