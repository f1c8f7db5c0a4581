"""The one exception that reaches users."""

from collections.abc import Collection, Mapping
from typing import TypeVar

T = TypeVar("T")


class Refusal(ValueError):
    """Input that cannot be used. The message gives the cause and, where there is one, the remedy.

    Commands, admin pages and the API all show it as it is, without a traceback.
    """


def choose(kind: str, name: str, options: Mapping[str, T]) -> T:
    """Look a name up, and list the right ones when it is wrong."""
    if name not in options:
        raise Refusal(f"There is no {kind} called {name!r}. Choose from: {', '.join(options)}.")
    return options[name]


def as_spelled(name: str, known: Collection[str]) -> str:
    """The known name that differs only in letter case, if this one is not known itself."""
    return name if name in known else next((k for k in known if k.lower() == name.lower()), name)
