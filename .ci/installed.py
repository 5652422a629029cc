"""Check an installed sublex: it is typed, runs its examples and serves its page."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import sublex
from sublex.api import examples

package, command = Path(sublex.__file__).parent, Path(sys.executable).with_name("sublex")
assert "site-packages" in package.parts
assert (package / "py.typed").exists()

for name in examples():
    subprocess.run(
        [command, "example", name, "--out", name, "--export"], check=True, capture_output=True
    )

with subprocess.Popen(
    [command, "serve", "--port", "0", "--no-browser"], stdout=subprocess.PIPE, text=True
) as server:
    try:
        address, fetch = (
            re.search(r"http://\S+/", server.stdout.readline())[0],
            build_opener(ProxyHandler({})).open,
        )
        parts = re.findall(r'(?:src|href)="/(.+?)"', fetch(address).read().decode())
        assert parts
        assert all(fetch(address + part).read() for part in [*parts, "examples/dutch"])
    finally:
        server.terminate()
print(f"sublex {sublex.__version__} works as installed.")
