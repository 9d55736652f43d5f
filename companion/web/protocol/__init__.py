"""What a browser may say, and who may say it. It is the same whatever carries it.

A browser sends messages, each a verb with a body, and gets an answer or a `Rejected` for each:

    join   {"key"}               Trades a link's key for a token, which stands for the device from then on.
    open   {"width", "height"}   Has the table's events sent to a tab, until the transport closes it.
    and the verbs in `messages.py`.

A transport hands each message to a `Gate`, and gives it a `Tab` for the events. It also sends each open tab
a "ping" event every `limits.PING` seconds, which the page answers with "here".
"""
