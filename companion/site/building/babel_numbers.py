"""The part of `babel.numbers` that `companion.money` calls. The site ships this file under that name.

It repeats the answers that Babel gave while the site was built: see `libraries.py`.
"""

import json
from decimal import Decimal
from pathlib import Path

_ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_bytes())


def get_currency_precision(currency: str) -> int:
    return int(_ANSWERS["precisions"][currency])


def get_currency_symbol(currency: str, locale: str) -> str:
    return str(_ANSWERS["symbols"][locale][currency])


def format_currency(number: Decimal, currency: str, *, locale: str) -> str:
    """Puts the digits of a sum, which must not be negative, into the pattern for a sum of that length."""
    whole, _, fraction = f"{number:.{get_currency_precision(currency)}f}".partition(".")
    pattern: str = _ANSWERS["patterns"][locale][currency][len(whole) - 1]
    return pattern.format(*whole, *fraction)
