"""The HTML report, as a real browser builds and lays it out."""

import json
import re
import subprocess
from pathlib import Path

import pytest

# The report allows no script, so a page of our own frames it and measures.
HARNESS = """<iframe src="report.html" width="{width}" height="900" onload="
  const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  document.body.textContent = JSON.stringify({{
    cells: all('td a').map(a => [a.textContent, !!page.querySelector(a.getAttribute('href'))]),
    marked: all('.marked title').map(title => title.textContent),
    drawn: all('svg').map(svg => svg.getBoundingClientRect().height > 40),
    active: all('script, img, link, b, [onload]').length,
    overflows: page.documentElement.scrollWidth > {width},
  }})"></iframe>"""


@pytest.mark.parametrize("width", [1200, 380])
def test_page_shows_the_matrix_and_draws_each_finding(width, program, hostile, example, cli, tmp_path):
    cli(hostile, example("clean"), "-t", "opencv@4.10", "-t", "opencv@5.1", "--format", "html=report.html")
    Path("harness.html").write_text(HARNESS.format(width=width))
    flags = ["--headless", "--no-sandbox", "--allow-file-access-from-files", "--disable-background-networking"]
    browser = program("chromium", "chromium-browser", "google-chrome")
    command = [
        browser,
        *flags,
        f"--user-data-dir={tmp_path / 'profile'}",
        "--dump-dom",
        (tmp_path / "harness.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    seen = json.loads(re.search(r"<body>(.*)</body>", dom, re.S)[1])
    assert seen["cells"] == [["incompatible", True], *[["compatible", True]] * 3]
    assert seen["drawn"] == [True] * 3
    assert "script&gt;d" in seen["marked"][0]
    assert (seen["active"], seen["overflows"]) == (0, False)
