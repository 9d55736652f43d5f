"""Builds a network with Ultralytics, trains it lesson by lesson, and exports it."""

import copy
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from tqdm import tqdm
from ultralytics.nn.tasks import BaseModel, parse_model
from ultralytics.utils import YAML

from vision.training import locating, reading
from vision.training.assets import training_kit
from vision.training.muon import Muon

COURSES = {"locator": locating, "reader": reading}
RECIPES = Path(__file__).parents[2] / "datasets"


@dataclass(frozen=True)
class Plan:
    name: str
    lessons: int
    rate: float
    seed: int
    share: float  # of a full lesson's scenes
    start: Path | None  # a folder of checkpoints to go on from


class Network(BaseModel):
    def __init__(self, layers: dict[str, Any]) -> None:
        super().__init__()
        self.model, self.save = parse_model(layers, ch=3, verbose=False)


def export(network: torch.nn.Module, example: tuple[int, ...], path: Path) -> None:
    """Raw outputs at a fixed example size: OpenCV 4.12 cannot load a graph with dynamic axes."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        frozen = copy.deepcopy(network).eval()
        torch.onnx.export(frozen, (torch.zeros(example),), str(path), opset_version=12, dynamo=False)


def _save(state: dict[str, Any], path: Path) -> None:
    partial = path.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(path)


def train(plan: Plan, work: Path, out: Path) -> None:
    """Train one network on one thread. Run again, it carries on after its last whole lesson."""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(plan.seed)
    course, kit = COURSES[plan.name], training_kit(work)
    network = Network(YAML.load(RECIPES / f"{plan.name}.yaml"))
    progress, done = work / f"{plan.name}-progress.pt", 0
    saved = torch.load(progress) if progress.exists() else {}
    if saved.get("plan") == repr(plan):
        network.load_state_dict(saved["weights"])
        done = saved["done"]
    elif plan.start:
        network.load_state_dict(torch.load(plan.start / f"{plan.name}.pt"))
    network.to(memory_format=torch.channels_last)

    row = list(COURSES).index(plan.name)
    bar = tqdm(range(done, plan.lessons), plan.name, plan.lessons, initial=done, position=row, unit="lesson")
    for number in bar:
        # Each lesson starts afresh from its own seed, so a resumed run equals an unbroken one.
        rng, optimiser, losses = np.random.default_rng([plan.seed, row, number]), Muon(network), []
        rate = plan.rate * min(1, (plan.lessons - number - 0.7) / (plan.lessons * 0.7))
        for step, loss in enumerate(course.lesson(rng, kit, network, plan.share)):
            network.zero_grad()
            loss.backward()
            optimiser.step(rate * min(1, (step + 1) / 10))
            losses.append(loss.item())
        bar.set_postfix(loss=f"{np.mean(losses[: len(losses) // course.PASSES]):.3f}")
        _save({"plan": repr(plan), "done": number + 1, "weights": network.state_dict()}, progress)
        export(network, course.EXAMPLE, work / f"{plan.name}.onnx")

    (out / "checkpoints").mkdir(parents=True, exist_ok=True)
    _save(network.state_dict(), out / "checkpoints" / f"{plan.name}.pt")
    export(network, course.EXAMPLE, out / f"{plan.name}.onnx")
