"""Says where arrays lie in Python's heap, so that JavaScript can work on them there. See `heap.js`."""

from vision.arrays import Array


def address_of(array: Array) -> int:
    address: int = array.__array_interface__["data"][0]
    return address


def layouts(*arrays: Array) -> list[int]:
    """For each array in turn: its address, the size of an element, its count of axes, shape and strides."""
    numbers: list[int] = []
    for array in arrays:
        numbers += (address_of(array), array.itemsize, array.ndim, *array.shape, *array.strides)
    return numbers
