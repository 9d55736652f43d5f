"""Times the whole work for a frame beside one forward pass of a stock YOLO11n."""

import gzip
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from statistics import fmean

import cv2
import numpy as np

from vision.deck import CARDS
from vision.networks import MODELS
from vision.sources import Frame
from vision.synthetic.camera import noise
from vision.synthetic.clips import FPS, Studio, at
from vision.watcher import Watcher

_STOCK_EVERY = 25  # frames; taking turns gives both the same machine


@dataclass(frozen=True)
class Timing:
    stock_ms: float
    cards_ms: float
    still_ms: float
    cards: int
    frames: int


def drawn_run(cards: int = 26) -> Iterator[Frame]:
    """Cards at arm's length, each slid in, held shakily for 0.8 s, and slid out."""
    studio = Studio(size=(1280, 720))
    shows = (
        studio.hold([(card, at(tall=0.4, angle=np.sin(i) / 3))], 0.8, slide=3)
        for i, card in enumerate(CARDS[::2][:cards])
    )
    return (Frame(image, number / FPS) for number, image in enumerate(chain.from_iterable(shows)))


def _stock_network() -> cv2.dnn.Net:
    graph = gzip.decompress((MODELS / "stock-yolo11n.onnx.gz").read_bytes())
    network = cv2.dnn.readNetFromONNX(np.frombuffer(graph, np.uint8))
    network.setInput(np.random.default_rng(0).random((1, 3, 384, 640), np.float32))
    network.forward()
    return network


def run(frames: Iterable[Frame]) -> Timing:
    """Means of this thread's processor time, so that other work on the machine counts for little."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    stock, watcher, rng = _stock_network(), Watcher(), np.random.default_rng(0)
    stock_input = rng.random((1, 3, 384, 640), np.float32)
    stock_times, times, cards, with_card = [], [], 0, None
    for number, frame in enumerate(frames):
        start = time.thread_time()
        sight = watcher.see(*frame)
        times.append(time.thread_time() - start)
        cards += len(sight.new)
        with_card = frame if sight.cards or with_card is None else with_card
        if number % _STOCK_EVERY == 0:
            start = time.thread_time()
            stock.setInput(stock_input)
            stock.forward()
            stock_times.append(time.thread_time() - start)

    # A card left in view, under fresh sensor noise in every frame.
    assert with_card is not None
    still = cv2.resize(with_card.image, (1280, 720))
    still_times = []
    for number in range(20 * FPS):
        image = cv2.addWeighted(still, 1, noise(rng, 1280, 720), 2, 0, dtype=cv2.CV_8U)
        start = time.thread_time()
        watcher.see(image, frame.t + (number + 1) / FPS)
        still_times.append(time.thread_time() - start)
    cv2.setNumThreads(threads)
    means = (round(fmean(seconds) * 1000, 3) for seconds in (stock_times, times, still_times[2 * FPS :]))
    return Timing(next(means), next(means), next(means), cards, len(times))
