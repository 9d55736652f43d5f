from vision.synthetic.clips import Studio


def film(device, cards, until):
    """Sends frames of a held card or hand, or of an empty room, until something has come of it."""
    if cards:
        device.show(*cards.split())
    else:
        device.film(Studio().empty(0.2))
    device.send_frame()
    device.until(until)
    device.film([])
