"""The server, on the loopback address."""

import logging
import secrets
import socket
from pathlib import Path

from werkzeug.serving import make_server

from sublex.errors import InputError
from sublex.web.app import LOOPBACK, create_app
from sublex.web.bench import Bench
from sublex.web.workspace import Workspace, write


class Server:
    def __init__(self, folder: Path, port: int) -> None:
        """The work is kept in a private folder within `folder`. Port 0 is any that is free."""
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self.workspace = Workspace(folder / "workbench")
        self._bench = Bench(self.workspace)
        key = secrets.token_urlsafe(24)  # an old one may have gone to whoever had the port since
        try:
            listener = socket.create_server((LOOPBACK, port))
        except OSError as error:
            raise InputError(
                f"Cannot use port {port}: {error.strerror}. If sublex is running already, use "
                "its page. Otherwise choose another with --port."
            ) from None
        with listener:
            self.port = listener.getsockname()[1]
            app = create_app(self._bench, key)
            self._server = make_server(
                LOOPBACK, self.port, app, threaded=True, fd=listener.fileno()
            )
        self.address = f"http://{LOOPBACK}:{self.port}/#key={key}"

    def launcher(self) -> Path:
        """A page that leads to the address. Other accounts can read a browser's command line."""
        path = self.workspace.folder / "open.html"
        write(path, f'<!doctype html><meta http-equiv="refresh" content="0;url={self.address}">')
        return path

    def serve(self) -> None:
        try:
            self._server.serve_forever()
        finally:
            self._bench.runner.stop_all()
