"""A network as Ultralytics wants it, and its way out to ONNX."""

import copy
import warnings
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from ultralytics.nn.tasks import BaseModel, parse_model
from ultralytics.utils import YAML

from vision.training.course import Course
from vision.training.locating import Locating
from vision.training.reading import Reading

COURSES: dict[str, Course[Any]] = {course.name: course for course in (Locating(), Reading())}
RECIPES = Path(__file__).parents[2] / "datasets"
_UNLIKELY = -4.0  # where an answer starts that the checkpoint did not have


class Model(BaseModel):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.yaml = name, YAML.load(RECIPES / f"{name}.yaml")
        self.model, self.save = parse_model(copy.deepcopy(self.yaml), ch=3, verbose=False)
        self.criterion = None  # the trainer looks for one, but the course has the loss
        self.trouble: Tensor | None = None  # of the last batch

    def loss(self, batch: dict[str, Tensor], preds: Tensor | None = None) -> tuple[Tensor, dict[str, Tensor]]:
        output = self.predict(batch["img"]) if preds is None else preds
        losses = COURSES[self.name].losses(output.float(), batch["target"])
        self.trouble = losses.trouble
        total = torch.stack(list(losses.parts.values())).sum()
        return total, {name: part.detach() for name, part in losses.parts.items()}

    def go_on_from(self, weights: dict[str, Tensor]) -> "Model":
        """Take a checkpoint's weights. Its last layer may have fewer answers than this one."""
        for name, mine in self.state_dict().items():
            theirs = weights[name]
            if mine.shape == theirs.shape:
                mine.copy_(theirs)
            else:
                mine.fill_(_UNLIKELY if name.endswith("bias") else 0)
                mine[: len(theirs)] = theirs
        return self


def export(network: torch.nn.Module, example: tuple[int, ...], path: Path) -> None:
    """Raw outputs at a fixed example size: OpenCV 4.12 cannot load a graph with dynamic axes."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        frozen = copy.deepcopy(network).eval()
        torch.onnx.export(frozen, (torch.zeros(example),), str(path), opset_version=12, dynamo=False)
