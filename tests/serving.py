"""The real `sublex serve`, in a process of its own."""

import re
import subprocess
import sys


class Served:
    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.start()

    def start(self):
        """On the same port as before."""
        options = ["--no-browser", "--port", str(self.port), "--workspace", str(self.folder)]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "sublex", "serve", *options], stdout=subprocess.PIPE, text=True
        )
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = int(re.search(r":(\d+)", self.address)[1])

    def stop(self):
        """Without warning, as when the computer is switched off."""
        self.process.kill()
        self.process.communicate()
