"""The networks' back end in a browser."""

from functools import cache
from importlib import import_module

import numpy as np

from companion.site.reader.heap import layouts
from vision.arrays import Floats
from vision.reading.backends import Network

_bridge = import_module("reader_bridge")
_JsException = import_module("pyodide.ffi").JsException


@cache  # a network is never freed, and each new watcher asks for the same ones
def onnx_runtime_web(model: bytes) -> Network:
    file = np.frombuffer(model, np.uint8)
    try:
        number = _bridge.load_network(*layouts(file))
    except _JsException as error:
        raise ValueError(error) from error

    def run(batch: Floats) -> Floats:
        batch = np.ascontiguousarray(batch, np.float32)
        answer = _bridge.run_network(*layouts(batch), number)
        output = np.empty(answer.shape.to_py(), np.float32)
        answer.floats.assign_to(output.reshape(-1))
        return output

    return run
