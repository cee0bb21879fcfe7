"""Installing compatlint itself."""

import subprocess
import sys


def test_a_wheel_installed_elsewhere_does_the_main_job(checkout, example, tmp_path):
    subprocess.run([sys.executable, "-m", "uv", "pip", "install", "-q", "--no-deps", "--python", sys.executable,
                    "--target", "site", f"compatlint @ git+{checkout.as_uri()}"], check=True)  # fmt: skip
    script = "import sys; sys.path.insert(0, 'site'); import compatlint as c; "
    script += "print(c.__file__, c.check(sys.argv[1], 'opencv@4.10')[0].findings)"
    output = subprocess.check_output([sys.executable, "-c", script, example("unsupported")], text=True)
    assert output.startswith(str(tmp_path / "site"))
    assert "rule='opencv/unsupported-operator', severity='error', effect='load', status='confirmed'" in output
