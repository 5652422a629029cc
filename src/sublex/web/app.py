"""The server. It answers only its own page, on the loopback address."""

import logging
import socket
from importlib.resources import files

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden, HTTPException, RequestEntityTooLarge
from werkzeug.serving import BaseWSGIServer
from werkzeug.serving import make_server as werkzeug_server

from sublex.api import examples
from sublex.errors import InputError, SublexError
from sublex.report.rendering import asset, environment
from sublex.web.routes import routes
from sublex.web.runs import Runs

MAX_UPLOAD = 50_000_000
LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' "
    "'unsafe-inline'; img-src data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
Refusal = tuple[dict[str, list[str]], int]


def create_app() -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD
    app.extensions["runs"] = Runs()
    app.before_request(_refuse_strangers)
    app.after_request(_with_headers)
    app.register_error_handler(SublexError, _explain)
    app.register_error_handler(HTTPException, _explain)
    app.register_blueprint(routes)
    app.add_url_rule("/", view_func=_workbench)
    app.add_url_rule(
        "/words.js", "words", lambda: Response(asset("words.js"), mimetype="text/javascript")
    )
    return app


def _workbench() -> str:
    template = (
        files(__package__).joinpath("templates", "workbench.html").read_text(encoding="utf-8")
    )
    return (
        environment()
        .from_string(template)
        .render(
            examples=[e for e in examples().values() if e.task != "paradigms"],
            max_upload=MAX_UPLOAD,
        )
    )


def _refuse_strangers() -> None:
    """Another site may neither call the server nor reach it under a name of its own."""
    host = request.headers.get("Host", "")
    name, _, port = host.partition(":")
    own_host = name in (LOOPBACK, "localhost") and (not port or port.isdigit())
    own_origin = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
    own_site = request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
    if not (own_host and own_origin and (own_site or request.path == "/")):
        raise Forbidden("sublex answers only its own page.")


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _explain(error: Exception) -> Refusal:
    if isinstance(error, RequestEntityTooLarge):
        return {
            "problems": [
                f"The upload is too large: the limit is {MAX_UPLOAD // 10**6} MB. "
                "Use the command line."
            ]
        }, 413
    if isinstance(error, HTTPException):
        return {"problems": [str(error.description)]}, error.code or 500
    return {"problems": [*map(str, error.args)]}, 400


def make_server(port: int) -> BaseWSGIServer:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(
            f"Cannot use port {port}: {error.strerror}. Choose another with --port."
        ) from None
    with listener:
        return werkzeug_server(
            LOOPBACK, listener.getsockname()[1], create_app(), threaded=True, fd=listener.fileno()
        )
