"""The commands behind `tableside`. Each takes the parsed options and may return an exit status."""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any


class Failure(Exception):
    """Reported as one line on stderr."""


@contextmanager
def explained(*errors: type[Exception], about: object = "") -> Iterator[None]:
    try:
        yield
    except errors as error:
        cause = getattr(error, "strerror", None) or error
        raise Failure(f"{about}: {cause}" if about else str(cause)) from None


def data_folder(options: Namespace) -> Path:
    from platformdirs import user_data_path

    return Path(options.data or user_data_path("tableside", appauthor=False)).expanduser()


def tell(options: Namespace, for_programs: object, for_people: str) -> None:
    print(json.dumps(for_programs) if options.json else for_people, flush=True)


def in_words(summary: Mapping[str, Any]) -> str:
    def word(value: object) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{name} {amount}" for name, amount in value.items())
        if isinstance(value, list):
            return " ".join(value) or "none"
        return (
            "yes" if value is True else "no" if value is False else "nobody" if value is None else str(value)
        )

    return "\n".join(
        f"{key.replace('_', ' ').capitalize():<12}{word(value)}" for key, value in summary.items()
    )
