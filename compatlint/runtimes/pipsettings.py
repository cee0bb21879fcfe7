"""Translates pip's settings for uv, which ignores them, so that installing works wherever pip does.

It translates indexes, find-links, trusted hosts, certificates, the proxy, the timeout and the keyring. It skips
constraints and required hashes, which concern the user's own project, and anything that a `UV_` variable sets.
"""

from __future__ import annotations

import configparser
import contextlib
import os
import ssl
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import platformdirs

from compatlint.errors import RuntimeUnavailableError

Settings = dict[str, str]  # by the name of pip's flag
_LINUX_STORES = ("/etc/ssl/certs", "/etc/pki/tls/certs")


def read() -> Settings:
    """Reads pip's settings from its config files and the environment.

    Later files override earlier ones, `[install]` overrides `[global]`, and the environment overrides both.
    """
    sections: dict[str, Settings] = {"global": {}, "install": {}}
    for file in _files():
        parser = configparser.RawConfigParser()
        with contextlib.suppress(configparser.Error, UnicodeDecodeError):  # pip itself says what is wrong with it
            parser.read(file)
            for name in sections.keys() & parser.sections():
                sections[name] |= {_flag(key): value for key, value in parser.items(name) if value}
    variables = {_flag(name[4:]): value for name, value in os.environ.items() if name.startswith("PIP_") and value}
    return sections["global"] | sections["install"] | variables


def _flag(key: str) -> str:
    name = key.lower().replace("_", "-").removeprefix("--")
    return "timeout" if name == "default-timeout" else name


def _files() -> Iterator[Path]:
    named = os.environ.get("PIP_CONFIG_FILE")
    if named == os.devnull:
        return
    name, old_folder = ("pip.ini", "pip") if sys.platform == "win32" else ("pip.conf", ".pip")
    folders = platformdirs.PlatformDirs("pip", appauthor=False, roaming=True, multipath=True)
    yield from (Path(folder, name) for folder in (*folders.site_config_dir.split(os.pathsep), "/etc"))
    if not (named and Path(named).exists()):
        yield Path.home() / old_folder / name
        if sys.platform == "darwin" and not folders.user_config_path.is_dir():
            yield Path.home() / ".config" / "pip" / name
        yield folders.user_config_path / name
    yield Path(sys.prefix, name)
    if named:
        yield Path(named)


def uv_flags(settings: Settings) -> list[str]:
    """Returns the flags for the settings that uv has no environment variable for."""
    return ["--no-index"] if settings.get("no-index", "").lower() in ("1", "true", "yes", "on") else []


def uv_environment(settings: Settings, scratch: Path) -> dict[str, str]:
    """Returns the environment in which uv follows pip's settings.

    Variables keep an index's password off the command line. A certificate bundle may be written to `scratch`.
    """
    has_own_index = any(map(os.environ.get, ("UV_INDEX", "UV_DEFAULT_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL")))
    defaults = {
        **({} if has_own_index else _indexes(settings)),
        "UV_FIND_LINKS": ",".join(_locations(settings.get("find-links", ""))),
        "UV_INSECURE_HOST": " ".join(settings.get("trusted-host", "").split()),
        "UV_HTTP_TIMEOUT": settings.get("timeout", "").partition(".")[0],
        "UV_KEYRING_PROVIDER": "subprocess" if settings.get("keyring-provider") in ("import", "subprocess") else "",
        "SSL_CLIENT_CERT": settings.get("client-cert", "") and str(_path(settings["client-cert"])),
        # uv renamed this setting. Without a store, as in a slim container, its own certificates are better than none.
        **dict.fromkeys(("UV_SYSTEM_CERTS", "UV_NATIVE_TLS"), "1" if _has_system_store() else ""),
    }
    environment = {name: value for name, value in defaults.items() if value} | dict(os.environ)
    if proxy := settings.get("proxy"):
        environment |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), proxy)
    return environment | _certificates(settings, scratch)


def _indexes(settings: Settings) -> dict[str, str]:
    return {
        "UV_DEFAULT_INDEX": " ".join(_locations(settings.get("index-url", ""))) or settings.get("index-url", ""),
        "UV_INDEX": " ".join(_locations(settings.get("extra-index-url", ""))),
        "UV_INDEX_STRATEGY": "unsafe-best-match" if "extra-index-url" in settings else "",  # pip searches all of them
    }


def _locations(listed: str) -> Iterator[str]:
    """Converts locations to URLs, since uv runs in another folder. Skips missing folders, as pip does."""
    for location in listed.split():
        if "://" in location and not location.startswith("file:"):
            yield location
            continue
        folder = _path(url2pathname(urlsplit(location).path) if location.startswith("file:") else location)
        if os.path.exists(folder):  # noqa: PTH110
            yield folder.as_uri()


def _path(written: str) -> Path:
    return Path(written).expanduser().absolute()


def _has_system_store() -> bool:
    return sys.platform != "linux" or any(any(Path(folder).glob("*")) for folder in _LINUX_STORES)


def _certificates(settings: Settings, scratch: Path) -> dict[str, str]:
    """Bundles pip's certificates with the system's, since pip trusts both and uv trusts only the bundle."""
    named = [settings.get("cert"), *map(os.environ.get, ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"))]
    given, bundle = {_path(name) for name in named if name}, scratch / "certificates.pem"
    if not given:
        return {}
    try:
        parts = [file.read_bytes() for path in given for file in (path.glob("*.[0-9]") if path.is_dir() else [path])]
    except OSError as error:
        raise RuntimeUnavailableError(f"pip's certificates, {error.filename}: {error.strerror}") from None
    system = ssl.create_default_context().get_ca_certs(binary_form=True)
    bundle.write_bytes(b"\n".join([*parts, *(ssl.DER_cert_to_PEM_cert(each).encode() for each in system)]))
    return {"SSL_CERT_FILE": str(bundle)}
