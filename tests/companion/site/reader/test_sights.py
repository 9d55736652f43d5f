"""A sight crosses from one worker to the other unchanged."""

import json
import subprocess
import sys
from dataclasses import fields, replace

import numpy as np
import pytest

from companion.site.reader.sights import decode, encode
from tests.helpers import ROOT
from vision.sight import Advice, CardSpot, Mode, Sight, Sighting

ALWAYS_STILL = Sighting("10S", 3, 20.5, (1.5, 2), 0.2)
QUEEN = Sighting("QH", 7, 31.25, (10.1, 20.2), 0.3, 4.5, "Д", 4.1, (50.5, 60), 210.0)
FULL = Sight(
    t=4.6,
    cards=(QUEEN, ALWAYS_STILL),
    new=(QUEEN,),
    settling=(12.5,),
    seen=True,
    advice=Advice.OTHER_SUITS,
    likeliest=("2C", "2S"),
    covered=True,
    mode=Mode.TABLE,
    lying=(ALWAYS_STILL,),
    sizes=(31.25, 12.5),
    light=40.5,
    view=2,
    spots=(CardSpot(0.25, 0.5, 0.4), CardSpot(0.5, 0.5, 1.5)),
    aspect=0.75,
)


@pytest.mark.parametrize("sight", [Sight(), FULL])
def test_a_sight_comes_back_with_the_same_values_and_types(sight):
    assert repr(decode(encode(sight))) == repr(sight)


def test_the_example_sets_every_field():
    for example in (FULL, QUEEN):
        assert [it.name for it in fields(example) if getattr(example, it.name) == it.default] == []


def test_it_is_json_that_a_browser_could_parse():
    text = encode(replace(FULL, covered=np.True_, light=np.float32(40.5)))
    assert json.loads(text, parse_constant=pytest.fail)["covered"] is True


def test_decoding_needs_no_numpy():
    code = "import sys, companion.site.reader.sights; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"False"
