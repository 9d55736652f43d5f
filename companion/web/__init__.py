"""The browser as a surface: it is sent scenes, reports taps, plays sounds and may send frames.

`protocol/` takes every browser's messages, and `Hub` knows who has joined. Neither has threads or sockets.
A transport sits on top of them. A host's is `server/`, which has a thread of its own and a `CallQueue`.
"""
