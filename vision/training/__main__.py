"""python -m vision.training: from nothing to the shipped models."""

import argparse
import multiprocessing
import os
import sys
from pathlib import Path

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", YOLO_OFFLINE="true")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("--locator", type=int, default=58, help="lessons for the locator; 0 skips it")
    parser.add_argument("--reader", type=int, default=48, help="lessons for the reader; 0 skips it")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=0.005, help="the highest learning rate")
    parser.add_argument("--share", type=float, default=1, help="shrink each lesson, for a trial")
    parser.add_argument("--start", type=Path, help="go on from the checkpoints in this folder")
    parser.add_argument("--work", type=Path, default=Path("datasets/generated"))
    parser.add_argument("--out", type=Path, default=Path("models"))
    options = parser.parse_args()
    if not (options.locator or options.start):
        parser.error("the reader learns from a locator: train one, or give --start")
    try:
        from vision.training.assets import MissingAssets, training_kit
        from vision.training.train import COURSES, Plan, train
    except ModuleNotFoundError as missing:
        sys.exit(f'training needs {missing.name}: pip install -e ".[train]"')
    options.work.mkdir(parents=True, exist_ok=True)
    try:
        training_kit(options.work)
    except MissingAssets as error:
        sys.exit(str(error))
    workers = []
    for name in COURSES:
        if lessons := getattr(options, name):
            plan = Plan(name, lessons, options.rate, options.seed, options.share, options.start)
            arguments = (plan, options.work, options.out)
            workers.append(multiprocessing.get_context("spawn").Process(target=train, args=arguments))
            workers[-1].start()
    for worker in workers:
        worker.join()
    return int(any(worker.exitcode for worker in workers))


if __name__ == "__main__":
    sys.exit(main())
