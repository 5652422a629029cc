"""Arguments that take one value or several."""

import os
from collections.abc import Iterable
from typing import Any

from sublex.formats.source import Source


def as_list(given: Any) -> list[Any]:
    """One file or name, or several."""
    if given is None:
        return []
    is_one = isinstance(given, str | os.PathLike | Source) or hasattr(given, "itertuples")
    return [given] if is_one or not isinstance(given, Iterable) else list(given)
