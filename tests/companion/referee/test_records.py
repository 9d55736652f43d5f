import json

import pytest

from companion.referee.errors import Refused
from companion.referee.record import replay
from tests.helpers import RECORDS, header, record

DEALER, JACKS = json.dumps(header("dealer")), json.dumps(header("jacks"))


@pytest.mark.parametrize("name", sorted(path.stem for path in RECORDS.glob("*.jsonl")))
def test_each_record_gives_its_expected_result(name):
    assert replay((RECORDS / f"{name}.jsonl").read_text()).summary() == record(name)[2]


@pytest.mark.parametrize("card", ["10H", "10h", "Th", "tH", "10♥", "10♥\ufe0f", " 10 ♡ "])
@pytest.mark.parametrize("rank", ["10", "t", 10, 10.0])
def test_cards_and_ranks_are_taken_as_people_write_them(card, rank):
    lines = [DEALER, "", json.dumps({"do": "GUESS", "rank": rank, "note": [1]}), "  "]
    lines.append(json.dumps({"do": "Card", "card": card}, ensure_ascii=False))
    assert replay("\ufeff" + "\r\n".join(lines)).summary()["drinks"] == {"Ann": 0, "Bo": 0, "Cy": 5}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1: the record is empty"),
        ("[]", "line 1: each line must be a JSON object"),
        ('{"game": "snap", "players": [], "dealer": 1}', "'snap' is not a game"),
        ('{"game": "dealer"}', 'needs "players"'),
        (DEALER.replace('"Bo"', '"ann"'), "already a player called ann"),
        (DEALER.replace('"Bo"', "7"), "needs a name"),
        (DEALER.replace("Bo", "B" * 41), "at most 40"),
        (DEALER.replace("Bo", "B\\u0000"), "cannot be shown"),
        (DEALER.replace("Bo", "B\\ud800"), "cannot be shown"),
        (json.dumps(header("dealer", 1)), "2 to 12 players"),
        (json.dumps(header("dealer", jokers=True)), "'jokers' is not a house rule"),
        (json.dumps(header("dealer", first_hit=True)), "first_hit must be"),
        (json.dumps(header("jacks", ante=0)), "ante must be"),
        (json.dumps(header("jacks", kitty=1)), "kitty must be"),
        (json.dumps(header("jacks", kitty=True) | {"players": [*"abcdefghijk", "Cy"]}), "at most 11"),
        (DEALER + "\n\n{nope", "line 3: not JSON"),
        (DEALER + '\n{"do": "check"}', "line 2: 'check' is not an action"),
        (DEALER + '\n{"do": "guess"}', 'line 2: guess needs "rank"'),
        (DEALER + '\n{"do": "guess", "rank": true}', "True is not a rank"),
        (DEALER + '\n{"do": "guess", "rank": 15}', "15 is not a rank"),
        (DEALER + '\n{"do": "card", "card": "1H"}', "'1H' is not a card"),
        (DEALER + '\n{"do": "card", "card": "2H"}' * 2, "line 3: this turn already has its card"),
        (DEALER + '\n{"do": "guess", "rank": 2}' * 3, "line 4: the guessing is done"),
        (DEALER + '\n{"do": "undo"}', "nothing to undo"),
        (DEALER + "\n" + "[" * 5000, "nest at most"),
        (DEALER + "\n" + "1" * 5000, "too long"),
        (DEALER + "\n" + "x" * 30000, "at most 20,000"),
        (JACKS + '\n{"do": "declare", "player": "Ann", "in": "yes"}', "not true or false"),
        (JACKS + '\n{"do": "rules", "ante": 2}', "ante cannot change"),
        (JACKS + '\n{"do": "rules", "draw_limit": 5}', "draw_limit must be"),
        (JACKS + '\n{"do": "pay", "from": "Ann", "chips": 1.5}', "not a whole number"),
        (JACKS + f'\n{{"do": "pay", "from": "Ann", "chips": {10**16}}}', "chips must be"),
    ],
    ids=lambda value: value[-30:],
)
def test_anything_else_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(Refused, match=r"^line \d+: ") as refusal:
        replay(text)
    assert cause in str(refusal.value)


def test_a_draw_limit_can_be_lifted_or_left_alone():
    limited = json.dumps(header("jacks", draw_limit=2))
    assert replay(limited + '\n{"do": "rules", "kitty": true}').rules.draw_limit == 2
    assert replay(limited + '\n{"do": "rules", "draw_limit": null}').rules.draw_limit is None
