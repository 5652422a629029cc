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

serve = [command, "serve", "--port", "0", "--no-browser", "--workspace", "workspace"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
    try:
        address, key = re.search(r"(http://\S+/)#key=(\S+)", server.stdout.readline()).groups()
        opener = build_opener(ProxyHandler({}))
        opener.addheaders = [("Sublex-Key", key)]
        parts = re.findall(r'(?:src|href)="/(.+?)"', opener.open(address).read().decode())
        assert parts
        assert all(opener.open(address + part).read() for part in [*parts, "api/start"])
    finally:
        server.terminate()
print(f"sublex {sublex.__version__} works as installed.")
