"""A sight as JSON, for its way from the reader's worker to the referee's, which has no NumPy."""

import json
from math import inf
from typing import Any

from vision.sight import Advice, CardSpot, Mode, Sight, Sighting

_SIGHTINGS = ("cards", "new", "lying")


def _fields(sighting: Sighting) -> dict[str, Any]:
    since = sighting.still_since
    return vars(sighting) | {"still_since": None if since == -inf else since}  # JSON has no infinity


def encode(sight: Sight) -> str:
    sightings = {name: [_fields(one) for one in getattr(sight, name)] for name in _SIGHTINGS}
    return json.dumps(vars(sight) | sightings, default=lambda number: number.item())  # one of NumPy's


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}


def _sighting(fields: dict[str, Any]) -> Sighting:
    if fields["still_since"] is None:
        fields["still_since"] = -inf
    return Sighting(**_with_tuples(fields))


def decode(text: str) -> Sight:
    fields = _with_tuples(json.loads(text))
    fields |= {name: tuple(map(_sighting, fields[name])) for name in _SIGHTINGS}
    fields |= {"mode": Mode(fields["mode"]), "advice": fields["advice"] and Advice(fields["advice"])}
    fields["spots"] = tuple(CardSpot(*spot) for spot in fields["spots"])
    return Sight(**fields)
