"""What the routes share."""

from typing import Any, TypeVar

import msgspec
from flask import current_app, request

from sublex.errors import InputError
from sublex.web.bench import Bench

Reply = dict[str, Any]
Body = TypeVar("Body")


def bench() -> Bench:
    return current_app.extensions["bench"]


def body(kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"The request cannot be read: {error}. Reload the page.") from None
