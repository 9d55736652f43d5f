from importlib.util import find_spec

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(not find_spec("ultralytics"), reason='needs pip install -e ".[train]"')


@pytest.mark.parametrize("name", ["locator", "reader"])
def test_a_run_that_is_cut_off_and_resumed_equals_an_unbroken_one(tmp_path, monkeypatch, name):
    from vision.networks import MODELS
    from vision.synthetic.kit import drawn_kit
    from vision.training import train

    monkeypatch.setattr(train, "training_kit", lambda _: drawn_kit())
    plan, export = train.Plan(name, 2, 0.001, 1, 0.01, MODELS / "checkpoints"), train.export
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    whole.mkdir(), broken.mkdir()
    train.train(plan, whole, whole)
    monkeypatch.setattr(train, "export", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        train.train(plan, broken, broken)
    monkeypatch.setattr(train, "export", export)
    train.train(plan, broken, broken)
    one, other, shipped = (
        np.fromfile(folder / f"{name}.onnx", np.uint8) for folder in (whole, broken, MODELS)
    )
    assert np.array_equal(one, other) and not np.array_equal(one, shipped)
