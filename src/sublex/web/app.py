"""The application. It answers only its own page, and under /api only with the server's key."""

import logging
import mimetypes
import secrets

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import Forbidden, HTTPException, RequestEntityTooLarge, Unauthorized

from sublex.errors import SublexError
from sublex.report.rendering import asset, script
from sublex.web.bench import Bench
from sublex.web.routes import files, projects, runs, trials
from sublex.web.workspace import GoneError

MAX_UPLOAD = 50_000_000
LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
Refusal = tuple[dict[str, list[str]], int]


def create_app(bench: Bench, key: str) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_UPLOAD, SERVER_KEY=key)
    app.extensions["bench"] = bench
    app.before_request(_refuse_other_sites)
    app.before_request(_refuse_other_accounts)
    app.after_request(_with_headers)
    app.register_error_handler(Exception, _explain)
    for module in (projects, files, runs, trials):
        app.register_blueprint(module.routes, url_prefix="/api")
    app.add_url_rule("/", "page", lambda: app.send_static_file("workbench.html"))
    app.add_url_rule("/report.js", "script", lambda: Response(script(), mimetype="text/javascript"))
    app.add_url_rule(
        "/report.css", "style", lambda: Response(asset("style.css"), mimetype="text/css")
    )
    return app


def _refuse_other_sites() -> None:
    """Another site may neither call the server nor reach it under a name of its own."""
    host = request.headers.get("Host", "")
    name, _, port = host.partition(":")
    is_own_host = name in (LOOPBACK, "localhost") and (not port or port.isdigit())
    is_own_origin = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
    is_own_site = request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
    if not (is_own_host and is_own_origin and (is_own_site or request.path == "/")):
        raise Forbidden("sublex answers only its own page.")


def _refuse_other_accounts() -> None:
    """The key comes in a header, since a cookie would go to every port of this computer."""
    given, key = request.headers.get("Sublex-Key", ""), current_app.config["SERVER_KEY"]
    if request.blueprint and not secrets.compare_digest(given.encode(), key.encode()):
        raise Unauthorized(
            "This workbench is private. Open the whole address that sublex serve printed "
            "when it last started."
        )


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _explain(error: Exception) -> Refusal:
    if isinstance(error, RequestEntityTooLarge):
        limit = f"the limit is {MAX_UPLOAD // 10**6} MB"
        return {"problems": [f"The file is too large: {limit}. Use the command line."]}, 413
    if isinstance(error, HTTPException):
        return {"problems": [str(error.description)]}, error.code or 500
    if isinstance(error, SublexError):
        return {"problems": list(error.problems)}, 410 if isinstance(error, GoneError) else 400
    logging.getLogger(__name__).error("A request failed", exc_info=error)
    return {"problems": ["sublex met a fault of its own. Its terminal has the details."]}, 500
