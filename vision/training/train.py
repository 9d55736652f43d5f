"""Builds a network with Ultralytics, trains it lesson by lesson, and exports it."""

import copy
import time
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

from vision.networks import Locator
from vision.training import locating, reading
from vision.training.assets import training_kit
from vision.training.muon import Muon

COURSES = {"locator": locating, "reader": reading}
RECIPES = Path(__file__).parents[2] / "datasets"


# The lessons at which a new term begins. Common cards come first (see `Kit.sometimes`).
TERMS = {"locator": (28,), "reader": (14, 35)}
# The learning rate at a few lessons, as a share of the highest. It then falls to 0 at the last.
RATES = {"locator": ((11.3, 1), (28, 11.3 / 28)), "reader": ((13.7, 1), (20, 0.9))}


@dataclass(frozen=True)
class Plan:
    name: str
    lessons: int
    rate: float
    seed: int
    share: float  # of a full lesson's scenes
    start: Path | None  # a folder of checkpoints to go on from

    def term(self, lesson: int) -> int:
        return 2 if self.start else sum(lesson >= first for first in TERMS[self.name])

    def rate_at(self, lesson: int) -> float:
        end = self.lessons - 0.7
        knots = [knot for knot in RATES[self.name] if knot[0] < end and not self.start] or [(-1, 1)]
        lessons, shares = np.array([*knots, (end, 0)]).T
        return self.rate * float(np.interp(lesson, lessons, shares))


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


def _appoint_scout(network: torch.nn.Module, work: Path) -> None:
    (work / "scout").mkdir(exist_ok=True)
    export(network, locating.EXAMPLE, work / "scout/partial")
    (work / "scout/partial").replace(work / "scout/locator.onnx")


def _scout(plan: Plan, work: Path) -> Locator:
    """The locator whose finds the reader learns from: as it was when its first term ended."""
    if plan.start:
        return Locator(plan.start.parent)
    while not (work / "scout/locator.onnx").exists():
        time.sleep(1)
    return Locator(work / "scout")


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
        kit.term, rate = plan.term(number), plan.rate_at(number)
        if plan.name == "locator" and number == TERMS["locator"][0] and not plan.start:
            _appoint_scout(network, work)
        scout = _scout(plan, work) if kit.term and plan.name == "reader" else None
        for step, loss in enumerate(course.lesson(rng, kit, network, plan.share, scout)):
            network.zero_grad()
            loss.backward()
            optimiser.step(rate * min(1, (step + 1) / 10))
            losses.append(loss.item())
        bar.set_postfix(loss=f"{np.mean(losses[: len(losses) // course.PASSES]):.3f}")
        _save({"plan": repr(plan), "done": number + 1, "weights": network.state_dict()}, progress)
        export(network, course.EXAMPLE, work / f"{plan.name}.onnx")

    if plan.name == "locator" and not (work / "scout/locator.onnx").exists():  # a very short run
        _appoint_scout(network, work)
    (out / "checkpoints").mkdir(parents=True, exist_ok=True)
    _save(network.state_dict(), out / "checkpoints" / f"{plan.name}.pt")
    export(network, course.EXAMPLE, out / f"{plan.name}.onnx")
