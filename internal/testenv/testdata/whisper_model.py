"""Fetches OpenAI's whisper-base from the model hub, and writes it as whisper.cpp reads it: whisper_model.py OUT.bin"""

import json
import os
import re
import struct
import sys
import urllib.request
from pathlib import Path

import numpy as np
from safetensors.numpy import load

HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
SIZES = "vocab_size max_source_positions d_model encoder_attention_heads encoder_layers max_target_positions d_model"
RENAMED = {
    r"^model\.": "",
    r"\.layers\.": ".blocks.",
    r"self_attn_layer_norm": "attn_ln",
    r"encoder_attn_layer_norm": "cross_attn_ln",
    r"final_layer_norm": "mlp_ln",
    r"self_attn": "attn",
    r"encoder_attn": "cross_attn",
    r"q_proj": "query",
    r"k_proj": "key",
    r"v_proj": "value",
    r"out_proj": "out",
    r"fc1": "mlp.0",
    r"fc2": "mlp.2",
    r"encoder\.layer_norm": "encoder.ln_post",
    r"decoder\.layer_norm": "decoder.ln",
    r"embed_positions\.weight": "positional_embedding",
    r"embed_tokens": "token_embedding",
}


def fetch(name: str) -> bytes:
    with urllib.request.urlopen(f"{HUB}/openai/whisper-base/resolve/main/{name}") as response:
        return bytes(response.read())


def vocabulary() -> bytes:
    """GPT-2 spells a byte that is no printable letter as a letter from U+0100 on."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in printable]
    byte_of = {chr(byte): byte for byte in printable} | {chr(256 + i): byte for i, byte in enumerate(others)}
    ids = json.loads(fetch("vocab.json"))
    tokens = [bytes(byte_of[letter] for letter in token) for token in sorted(ids, key=ids.get)]
    return struct.pack("<i", len(tokens)) + b"".join(struct.pack("<i", len(token)) + token for token in tokens)


def main(path: Path) -> None:
    config = json.loads(fetch("config.json"))
    sizes = [config[key] for key in [*SIZES.split(), "decoder_attention_heads", "decoder_layers", "num_mel_bins"]]
    filters = np.array(json.loads(fetch("preprocessor_config.json"))["mel_filters"], "<f4")
    parts = [b"lmgg", struct.pack("<13i", *sizes, 1, *filters.shape), filters.tobytes(), vocabulary()]
    for name, weights in load(fetch("model.safetensors")).items():
        for pattern, replacement in RENAMED.items():
            name = re.sub(pattern, replacement, name)
        is_half = weights.ndim > 1 and "positional" not in name
        shape = (1, len(weights)) if re.search(r"conv\d\.bias", name) else weights.shape[::-1]
        parts += [struct.pack(f"<{3 + len(shape)}i", len(shape), len(name), is_half, *shape), name.encode()]
        parts.append(weights.astype("<f2" if is_half else "<f4").tobytes())
    path.write_bytes(b"".join(parts))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
