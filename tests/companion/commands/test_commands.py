import json
import subprocess
import sys
from contextlib import closing

import cv2
import pytest

from companion import __version__
from companion.storage.journal import Journal
from tests.helpers import RECORDS, ROOT, play_record, record, write_clip
from vision.synthetic.clips import at


def objects(out):
    return [json.loads(line) for line in out.splitlines()]


def test_version_prints_the_packages_number(run):
    assert run("--version") == (0, f"tableside {__version__}\n", "")
    assert __version__ != "0.1.0", "two releases, with different journal formats, have that number"


def test_replay_prints_the_state_for_programs_or_for_people(run):
    assert objects(run("replay", RECORDS / "jacks-1.jsonl", "--json")[1]) == [record("jacks-1")[2]]
    assert "Ann 7, Bo 7, Cy 5" in run("replay", RECORDS / "dealer-edges.jsonl")[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_replay_and_load_take_a_record_with_a_byte_order_mark_crlf_and_blank_lines(run, tmp_path, encoding):
    text = (RECORDS / "dealer-1.jsonl").read_text().replace("\n", "\n\n")
    (tmp_path / "r").write_text(f"\ufeff\n{text}", encoding, newline="\r\n")
    expected = record("dealer-1")[2]
    assert objects(run("replay", tmp_path / "r", "--json")[1]) == [expected]
    assert run("load", tmp_path / "r", "--data", tmp_path)[0] == 0
    [loaded] = objects(run("history", "--json", "--data", tmp_path)[1])
    assert {key: loaded[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay missing", "No such file"),
        ("replay .", "denied" if sys.platform == "win32" else "directory"),
        ("replay latin", "line 2: not UTF-8"),
        ("replay huge", "at most 20 MB"),
        ("watch missing.mp4", "No such video file"),
        ("watch latin", "Not a video"),
        ("watch 99", "No camera found"),
        ("evaluate .", "labels.jsonl"),
        ("export --data .", "no games yet"),
        ("history --data damaged", "damaged"),
        ("bench missing.mp4", "No such video file"),
        ("scan", "required"),
        ("--mode sideways", "invalid choice"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_exit(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "latin").write_bytes(b"{}\n\xe9")
    (tmp_path / "damaged").mkdir()
    (tmp_path / "damaged/journal.sqlite3").write_text("rubbish" * 100)
    with open("huge", "wb") as file:
        file.truncate(21_000_000)
    status, out, error = run(*arguments.split())
    assert status and not out and cause in error and error.count("\n") == 1


def test_scan_gives_a_line_a_photo_in_order_and_reads_on_past_a_bad_one(run, tmp_path, studio):
    good, bad, bare = (str(tmp_path / name) for name in ("карта 牌.png", "bad.jpg", "bare.png"))
    for path, image in ((good, studio.frame([("10H", at())])), (bare, studio.frame())):
        cv2.imencode(".png", image)[1].tofile(path)
    (tmp_path / "bad.jpg").write_text("hello")
    status, out, _ = run("scan", good, bad, bare, "--json")
    assert status == 1
    assert objects(out) == [
        {"file": good, "cards": ["10H"]},
        {"file": bad, "error": "not a picture, or a damaged one"},
        {"file": bare, "cards": []},
    ]


def test_watch_gives_the_same_events_every_time(run, tmp_path, studio):
    clip = write_clip(tmp_path / "c.mp4", [*studio.show(["AS"]), *studio.show(["6D"])])
    first = run("watch", clip, "--json")
    assert [event["card"] for event in objects(first[1])] == ["AS", "6D"]
    assert run("watch", clip, "--json") == first


def test_evaluate_counts_by_kind_and_source_and_draws_the_mistakes(run, tmp_path, studio):
    (tmp_path / "deck").mkdir()
    cv2.imwrite(str(tmp_path / "deck/a.png"), studio.frame([("7H", at())]))
    labels = [
        {"cards": ["7H"], "kind": "one"},
        {"cards": ["8H"], "kind": "one"},
        {"cards": [], "optional": ["7H"], "kind": "none"},
    ]
    (tmp_path / "labels.jsonl").write_text(
        "\n".join(json.dumps({"file": "deck/a.png"} | row) for row in labels)
    )
    (report,) = objects(run("evaluate", tmp_path, "--json", "--sheet", tmp_path / "sheet.jpg")[1])
    assert report["kinds"]["one"] == {"photos": 2, "cards": 2, "read": 1, "wrong": 1}
    assert report["sources"]["deck"] == {"photos": 3, "cards": 2, "read": 1, "wrong": 1}
    assert cv2.imread(str(tmp_path / "sheet.jpg")).any()


def test_history_lists_games_and_export_writes_what_replay_scores_the_same(run, tmp_path):
    with closing(Journal(tmp_path)) as journal:
        tables = [play_record(name, journal) for name in ("jacks-edges", "dealer-edges")]
    assert [row["game"] for row in objects(run("history", "--data", tmp_path, "--json")[1])] == [
        "jacks",
        "dealer",
    ]
    assert run("--data", tmp_path, "export", 1, "-o", tmp_path / "r")[0] == 0
    assert objects(run("replay", tmp_path / "r", "--json")[1]) == [tables[0].public.summary()]
    assert "exists" in run("export", "--data", tmp_path, "-o", tmp_path / "r")[2]
    assert run("export", "--csv", "--data", tmp_path)[1].startswith("step,time,action")


def test_doctor_names_what_fails_and_how_to_fix_it(run, tmp_path, monkeypatch):
    if sys.platform == "linux":  # elsewhere that driver has no OpenGL
        monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.chdir(ROOT)
    assert run("doctor", "--camera", "none", "--data", tmp_path)[0] == 0
    (tmp_path / "file").touch()
    monkeypatch.setenv("SDL_VIDEODRIVER", "missing")
    monkeypatch.setenv("SDL_AUDIODRIVER", "missing")
    status, out, _ = run("doctor", "--camera", "99", "--data", tmp_path / "file")
    failed = [line.split()[1] for line in out.splitlines() if line.startswith("FAIL") and "Fix:" in line]
    assert status == 1 and failed == ["camera", "display", "sound", "data"]


def test_bench_times_both_readers_on_a_clip(run, tmp_path, studio):
    (timing,) = objects(run("bench", write_clip(tmp_path / "c.mp4", studio.show(["AS"])), "--json")[1])
    assert timing["cards"] == 1 and min(timing["stock_ms"], timing["cards_ms"], timing["still_ms"]) > 0


def test_replay_loads_neither_kivy_nor_opencv():
    code = "import sys, companion.cli as c; c.main(); print({'kivy', 'cv2'} & set(sys.modules))"
    out = subprocess.check_output(
        [sys.executable, "-c", code, "replay", RECORDS / "dealer-1.jsonl"], cwd=ROOT, text=True
    )
    assert out.endswith("set()\n")
