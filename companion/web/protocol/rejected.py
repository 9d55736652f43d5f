"""Why a message was not taken."""

from http import HTTPStatus


class Rejected(Exception):
    """Its words are for the sender. Its `status` is one of HTTP's numbers, on any transport."""

    def __init__(self, status: HTTPStatus, words: str) -> None:
        super().__init__(words)
        self.status = status


class BadMessage(Rejected):
    def __init__(self, words: str) -> None:
        super().__init__(HTTPStatus.BAD_REQUEST, words)
