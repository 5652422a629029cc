"""The workbench: a local page over the public API."""

from sublex.web.app import create_app, make_server

__all__ = ["create_app", "make_server"]
