"""GPT-2 in JAX, generating text with a key-value cache through accy.jit, and through jax.jit to compare.

pip install jax huggingface_hub safetensors "tokenizers>=1"
python gpt2.py "The meaning of life is" --tokens 64 --compare
"""

import argparse
import dataclasses
import functools
import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import accy
import jax
import jax.numpy as jnp
import numpy as np

Cache = list[tuple[Any, Any]]  # for each layer, the keys and values: [head, position, feature]


@dataclasses.dataclass(frozen=True)
class Model:
    weights: dict[str, Any]  # named as in the published checkpoint
    layers: int
    heads: int

    def linear(self, name: str, x: Any) -> Any:
        return x @ self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]

    def normalise(self, name: str, x: Any) -> Any:
        centred = x - x.mean(-1, keepdims=True)
        scaled = centred * jax.lax.rsqrt((centred**2).mean(-1, keepdims=True) + 1e-5)
        return scaled * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]

    def attend(self, name: str, x: Any, start: Any, keys: Any, values: Any) -> tuple[Any, tuple[Any, Any]]:
        count = len(x)
        q, k, v = self.linear(f"{name}.c_attn", x).reshape(count, 3, self.heads, -1).transpose(1, 2, 0, 3)
        keys = jax.lax.dynamic_update_slice(keys, k, (0, start, 0))
        values = jax.lax.dynamic_update_slice(values, v, (0, start, 0))
        scores = jnp.einsum("hqf,hkf->hqk", q, keys) * q.shape[-1] ** -0.5
        is_seen = jnp.arange(keys.shape[1]) <= start + jnp.arange(count)[:, None]
        mixed = jnp.einsum("hqk,hkf->qhf", jax.nn.softmax(jnp.where(is_seen, scores, -jnp.inf)), values)
        return self.linear(f"{name}.c_proj", mixed.reshape(count, -1)), (keys, values)

    def step(self, tokens: Any, start: Any, cache: Cache) -> tuple[Any, Any, Cache]:
        """Reads tokens from the position `start` on. Returns the likeliest next one, its position and the cache."""
        embeddings = self.weights["wte.weight"]
        x = embeddings[tokens] + jax.lax.dynamic_slice_in_dim(self.weights["wpe.weight"], start, len(tokens))
        updated = []
        for layer, (keys, values) in enumerate(cache):
            name = f"h.{layer}"
            attended, entry = self.attend(f"{name}.attn", self.normalise(f"{name}.ln_1", x), start, keys, values)
            updated.append(entry)
            x += attended
            hidden = jax.nn.gelu(self.linear(f"{name}.mlp.c_fc", self.normalise(f"{name}.ln_2", x)))
            x += self.linear(f"{name}.mlp.c_proj", hidden)
        logits = embeddings @ self.normalise("ln_f", x[-1])
        return jnp.argmax(logits)[None], start + len(tokens), updated

    def empty_cache(self, length: int) -> Cache:
        positions, width = self.weights["wpe.weight"].shape
        if length > positions:
            raise ValueError(f"the prompt and the new tokens make {length}, and the model has {positions} positions")
        zeros = functools.partial(np.zeros, (self.heads, length, width // self.heads), np.float32)
        return [(zeros(), zeros()) for _ in range(self.layers)]


def with_accy(model: Model, **options: Any) -> Callable[..., Any]:
    """The weights that a function closes over are bound to its program, and not copied."""
    return accy.jit(model.step, donate_argnames="cache", **options)


def with_jax(model: Model) -> Callable[..., Any]:
    """jax.jit would compile such weights into the program, so it gets them as an argument."""

    def step(weights: dict[str, Any], tokens: Any, start: Any, cache: Cache) -> Any:
        return dataclasses.replace(model, weights=weights).step(tokens, start, cache)

    return functools.partial(jax.jit(step, donate_argnames="cache"), model.weights)


def generate(model: Model, step: Callable[..., Any], prompt: Sequence[int], count: int) -> Iterator[int]:
    tokens, start, cache = np.array(prompt, np.int32), np.int32(0), model.empty_cache(len(prompt) + count)
    for _ in range(count):
        tokens, start, cache = step(tokens, start, cache)
        yield tokens.item()


def load(source: str) -> tuple[Model, Any]:
    """From a folder, or from the Hugging Face hub by name. Returns the model and its tokenizer."""
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    def path_of(name: str) -> str:
        return str(Path(source, name)) if Path(source).is_dir() else str(hf_hub_download(source, name))

    config = json.loads(Path(path_of("config.json")).read_bytes())
    stored = load_file(path_of("model.safetensors"))
    weights = {name.removeprefix("transformer."): jnp.asarray(stored.pop(name), np.float32) for name in list(stored)}
    tokenizer = Tokenizer.from_file(path_of("tokenizer.json")).compile()
    return Model(weights, config["n_layer"], config["n_head"]), tokenizer


@dataclasses.dataclass
class Timing:
    tokens: list[int]
    first_token: float  # in seconds
    tokens_per_second: float


def timed(tokens: Iterator[int]) -> Timing:
    begin = time.perf_counter()
    made, times = zip(*((token, time.perf_counter()) for token in tokens), strict=True)
    return Timing(list(made), times[0] - begin, (len(times) - 1) / (times[-1] - times[0]))


def compare(model: Model, steps: dict[str, Callable[..., Any]], prompt: list[int], count: int) -> list[int]:
    """Prints the times of each. The first round includes tracing and compiling."""
    rounds = [{name: timed(generate(model, step, prompt, count)) for name, step in steps.items()} for _ in range(6)]
    print(f"{'':10}{'tokens/s':>10}{'first token':>14}{'with compiling':>17}")
    for name in steps:
        speed = statistics.median(timings[name].tokens_per_second for timings in rounds[1:])
        first = statistics.median(timings[name].first_token for timings in rounds[1:])
        print(f"{name:10}{speed:10.1f}{first * 1e3:11.0f} ms{rounds[0][name].first_token * 1e3:14.0f} ms")
    texts = {tuple(timing.tokens) for timings in rounds for timing in timings.values()}
    if len(texts) > 1:
        sys.exit(f"the tokens differ: {texts}")
    print("The tokens are the same.")
    return list(texts.pop())


def main() -> None:
    parser = argparse.ArgumentParser(description="Continues a text with GPT-2, always taking the likeliest token.")
    parser.add_argument("prompt")
    parser.add_argument("--tokens", type=int, default=64, help="how many to add")
    parser.add_argument("--model", default="openai-community/gpt2", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--compare", action="store_true", help="check and time it beside jax.jit, with caches off")
    options = parser.parse_args()
    if not options.prompt or options.tokens < 2:
        parser.error("it needs a prompt, and at least 2 tokens")

    model, tokenizer = load(options.model)
    prompt = list(tokenizer.encode(options.prompt).ids)
    step = with_accy(model, backend=options.backend, cache=not options.compare)
    try:
        if options.compare:
            tokens = compare(model, {"accy.jit": step, "jax.jit": with_jax(model)}, prompt, options.tokens)
        else:
            tokens = list(generate(model, step, prompt, options.tokens))
    except (ValueError, accy.Error) as error:
        sys.exit(str(error))
    print(options.prompt + tokenizer.decode(tokens))


if __name__ == "__main__":
    main()
