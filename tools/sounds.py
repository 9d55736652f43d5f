"""python -m tools.sounds: renders the spoken calls. Needs piper-tts, huggingface_hub and sox."""

import subprocess
import tempfile
import wave
from pathlib import Path

from huggingface_hub import hf_hub_download
from piper import PiperVoice

from companion.referee.cards import RANKS, rank_plural

SOUNDS = Path(__file__).parents[1] / "companion/ui/sounds"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"  # trained on the public-domain LJ Speech
CALLS = [
    *("higher", "lower", "new dealer", "dealer does a shot", "game over", "showdown", "nobody in"),
    *("the kitty holds", "split pot", "we have a winner", "card already played", "different card"),
    *(f"{who} {verb}" for who in ("dealer", "guesser") for verb in ("drinks", "scores")),
    *(f"{rank_plural(rank)} are wild" for rank in RANKS),
    *map(str, range(41)),
]


def main() -> None:
    config, model = (hf_hub_download("rhasspy/piper-voices", VOICE + end) for end in (".json", ""))
    voice = PiperVoice.load(model, config)
    trim = ["silence", "1", "0.01", "0.3%", "reverse"] * 2
    with tempfile.TemporaryDirectory() as folder:
        spoken = f"{folder}/call.wav"
        for call in CALLS:
            with wave.open(spoken, "wb") as file:
                voice.synthesize_wav(f"{call.capitalize()}.", file)
            clip = SOUNDS / f"{call.replace(' ', '-')}.ogg"
            subprocess.run(["sox", "-v", "0.8", spoken, "-C", "1", clip, *trim, "norm", "-2"], check=True)
    chime = "synth 0.22 sine 1318 sine 1976 remix - fade q 0.005 0.22 0.2 norm -3".split()
    subprocess.run(["sox", "-n", "-r", "22050", "-c", "1", SOUNDS / "read.ogg", *chime], check=True)


if __name__ == "__main__":
    main()
