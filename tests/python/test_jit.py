"""accy.jit gives what jax.jit gives, for what users pass to it."""

import collections
import dataclasses
import runpy
import weakref

import accy
import jax
import jax.numpy as jnp
import ml_dtypes
import numpy as np
import pytest
from testing import ROOT

X = np.linspace(-1, 1, 12, dtype=np.float32).reshape(3, 4)
Pair = collections.namedtuple("Pair", "first second")


def assert_like_jax(function, *args, options=None, **kwargs):
    got = accy.jit(function, **(options or {}))(*args, **kwargs)
    expected = jax.jit(function, **(options or {}))(*args, **kwargs)
    assert jax.tree.structure(got) == jax.tree.structure(expected)
    for ours, theirs in zip(jax.tree.leaves(got), jax.tree.leaves(expected), strict=True):
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
        np.testing.assert_allclose(np.asarray(ours).astype(complex), np.asarray(theirs).astype(complex), 1e-5, 1e-6)


def counting(function):
    def counted(*args, **kwargs):
        counted.traces += 1
        return function(*args, **kwargs)

    counted.traces = 0
    return counted


@pytest.mark.parametrize(
    "value",
    [
        X,
        X.T,
        X[::-1, ::2],
        X.astype(np.float64),
        X.astype(ml_dtypes.bfloat16),
        np.arange(3),
        np.float16(2),
        np.zeros((0, 2), np.float32),
        jnp.asarray(X),
        jnp.asarray(X, jnp.bfloat16),
        jnp.asarray(2.0),
        2,
        2.5,
        True,
        1j,
    ],
    ids=lambda value: f"{type(value).__name__}-{np.asarray(value).dtype}",
)
def test_values_are_converted_as_jax_does(value):
    assert_like_jax(lambda x, y: (x, x * y), value, ml_dtypes.bfloat16(3))


def test_pytrees_keywords_and_unused_arguments():
    def function(tree, unused, *, scale):
        return {"sum": tree["a"] + tree["b"][0].first, "rest": Pair(None, [tree["b"][1] * scale]), "constant": 3}

    assert_like_jax(function, {"a": X, "b": (Pair(X, None), 2)}, X, scale=1.5)
    assert_like_jax(lambda: None)


def test_nodes_whose_constructors_look_at_their_leaves():
    @jax.tree_util.register_dataclass
    @dataclasses.dataclass
    class Layer:
        matrix: jax.Array

        def __post_init__(self):
            assert jnp.asarray(self.matrix).ndim == 2

    update = accy.jit(lambda scale, *, layer: Layer(layer.matrix.at[0].set(scale[1])), donate_argnames="layer")
    layer = Layer(np.ones((4096, 4), np.float32))
    layer.matrix = accy.array(layer.matrix)
    np.testing.assert_array_equal(update((1, X[0]), layer=layer).matrix[:2], [X[0], np.ones(4)])
    assert layer.matrix.is_deleted()


def test_jaxs_arrays_are_not_kept_alive():
    double = accy.jit(lambda x: 2 * x)
    known = len(accy._jax._known)
    x = jnp.asarray(X) + 1
    np.testing.assert_array_equal(double(x), 2 * (X + 1))
    alive = weakref.ref(x)
    del x
    assert alive() is None
    assert len(accy._jax._known) <= known


def test_bound_weights_outlast_their_donation_to_jax():
    weights = jnp.arange(4096.0)
    scale = accy.jit(lambda x: x * weights)
    scale(1.0)
    jax.jit(lambda w: w + 1, donate_argnums=0)(weights).block_until_ready()
    np.testing.assert_array_equal(scale(2.0), 2 * np.arange(4096))


def test_what_cannot_be_passed_is_named():
    reference = jax.new_ref(jnp.zeros(3))
    for call in (lambda: accy.jit(lambda r: r[...])(reference), accy.jit(lambda: reference[...])):
        with pytest.raises(accy.Error, match=r"jax\.Ref"):
            call()
    with jax.enable_x64(True):
        wide = jnp.ones(3, np.float64)
    with pytest.raises(TypeError, match="jax_enable_x64"):
        accy.jit(jnp.negative)(wide)


def test_static_arguments_by_position_or_name():
    def function(x, count, mode="sum"):
        return getattr(x[:count], mode)(0)

    for options in ({"static_argnums": (1, 2)}, {"static_argnames": ("count", "mode")}, {"static_argnums": (-2, -1)}):
        assert_like_jax(function, X, 2, "max", options=options)
    assert_like_jax(function, X, count=2, mode="min", options={"static_argnums": (1, 2)})
    with pytest.raises(ValueError, match="hashable"):
        accy.jit(function, static_argnums=1)(X, [2])
    with pytest.raises(ValueError, match="size"):
        accy.jit(function, static_argnames="size")
    with pytest.raises(ValueError, match="both"):
        accy.jit(function, static_argnums=1, donate_argnames="count")


def test_one_trace_for_each_signature():
    function = counting(lambda x, n: x * n)
    fast = accy.jit(function, static_argnums=1)
    for x in (X, X + 1, jnp.asarray(X), accy.array(X), X.astype(np.float64)):
        np.testing.assert_array_equal(fast(x, 2), np.asarray(x) * 2)
    assert function.traces == 1
    fast(X[0], 2)
    fast(X, 3)
    assert function.traces == 3
    assert [fast(np.int32(1), n).dtype for n in (1, 1.0)] == [np.int32, np.float32]
    with jax.enable_x64(True):
        assert fast(X.astype(np.float64), 2).dtype == np.float64


def test_as_a_decorator_and_a_method():
    class Scaler:
        @accy.jit(static_argnums=0)
        def apply(self, x):
            """Doubles."""
            return 2 * x

    np.testing.assert_array_equal(Scaler().apply(X), 2 * X)
    assert Scaler.apply.__doc__ == "Doubles."


def test_typed_keys_go_in_and_out():
    def draw(key):
        key, other = jax.random.split(key)
        return key, jax.random.uniform(other, (5,))

    ours = theirs = jax.random.key(7)
    for _ in range(2):
        (ours, got), (theirs, expected) = accy.jit(draw)(ours), draw(theirs)
        assert ours == theirs
        np.testing.assert_array_equal(got, expected)


def test_linear_algebra_and_gradients():
    matrix = X @ X.T + np.eye(3, dtype=np.float32)
    assert_like_jax(lambda a, b: (jnp.linalg.solve(a, b), jnp.linalg.cholesky(a), jnp.linalg.eigvalsh(a)), matrix, X)
    gradient = accy.jit(jax.grad(lambda n, x: (x**2).sum() * n, (0, 1), allow_int=True))(3, X)
    assert gradient[0].dtype == jax.float0
    np.testing.assert_array_equal(gradient[1], 6 * X)


def test_a_large_eigh_reaches_the_cpu_whole(monkeypatch):
    texts = []
    compile = accy._accy.compile
    monkeypatch.setattr(accy._accy, "compile", lambda text, *rest: texts.append(text) or compile(text, *rest))
    matrix = np.random.default_rng(0).normal(size=(260, 260)).astype(np.float32)
    matrix += matrix.T
    values = accy.jit(jnp.linalg.eigvalsh, backend="cpu")(matrix)
    np.testing.assert_allclose(values, np.linalg.eigvalsh(matrix.astype(np.float64)), atol=2e-4)
    assert "stablehlo.while" not in texts[0]


def test_closed_over_weights_stay_out_of_the_text(monkeypatch):
    texts = []
    compile = accy._accy.compile
    monkeypatch.setattr(accy._accy, "compile", lambda text, *rest: texts.append(text) or compile(text, *rest))
    inner, outer = jnp.cos(jnp.arange(4e4)).reshape(4, -1), np.linspace(0, 1, 10000, dtype=np.float32)
    layer = jax.jit(lambda x: x @ inner)
    fast = accy.jit(lambda x: layer(x) + layer(2 * x) * outer)
    expected = np.asarray(layer(X) + layer(2 * X) * outer)
    np.testing.assert_allclose(fast(X), expected, atol=1e-5)
    assert len(texts[0]) < 10000
    outer[:] = 0  # as under jax.jit, the trace has its own copy
    np.testing.assert_allclose(fast(X), expected, atol=1e-5)


def test_it_composes_with_jax():
    fast = accy.jit(lambda x: jnp.sin(x).sum())
    np.testing.assert_allclose(jax.grad(fast)(X), np.cos(X), 1e-6)
    np.testing.assert_allclose(accy.jit(jax.vmap(fast))(X), np.sin(X).sum(1), 1e-5)
    np.testing.assert_allclose(jax.grad(lambda s: accy.jit(lambda x: (x * s).sum())(X + 1))(2.0), 12, 1e-6)
    result = accy.jit(lambda x: x + 1)(X)
    np.testing.assert_array_equal(jnp.negative(result), -(X + 1))
    assert jnp.allclose(result, X + 1) and jax.jit(jnp.max)(result) == 2 and jax.device_put(result)[0, 0] == 0
    np.testing.assert_allclose(jax.grad(fast)(result), np.cos(X + 1), 1e-6)
    np.testing.assert_array_equal(accy.jit(lambda x: x * result)(X), X * (X + 1))


def test_a_donated_array_is_gone():
    update = accy.jit(lambda cache, row: cache.at[1].set(row), donate_argnums=0)
    expected = np.ones((4096, 4), np.float32)
    donated = accy.array(expected)
    expected[1] = X[0]
    np.testing.assert_array_equal(update(donated, X[0]), expected)
    assert donated.is_deleted()
    with pytest.raises(ValueError, match="donated"):
        np.asarray(donated)


def test_memory_that_others_see_is_never_donated():
    update = accy.jit(lambda cache, other: cache.at[0].set(other[2]), donate_argnums=0)
    x = np.tile(X, (1024, 1))
    alone, viewed, twice, numpys, jaxs = accy.array(x), accy.array(x), accy.array(x), x.copy(), jnp.array(x)
    view = np.asarray(viewed)
    for cache, other in ((alone, x), (viewed, x), (twice, twice), (numpys, x), (accy.asarray(numpys), x), (jaxs, x)):
        np.testing.assert_array_equal(update(cache, other), np.concatenate([x[2:3], x[1:]]))
    assert alone.is_deleted()
    for untouched in (view, twice, numpys, jaxs):
        np.testing.assert_array_equal(untouched, x)


def test_a_python_callback_is_refused_by_name():
    with pytest.raises(accy.Error, match="callback"):
        accy.jit(lambda x: jax.debug.print("{}", x))(X)


def test_gpt2_gives_the_tokens_that_jax_gives():
    gpt2 = runpy.run_path(str(ROOT / "sdk/examples/gpt2/gpt2.py"))
    width = 48
    shapes = {"wte.weight": (211, width), "wpe.weight": (32, width), "ln_f.weight": (width,), "ln_f.bias": (width,)}
    layers = {"attn.c_attn": (1, 3), "attn.c_proj": (1, 1), "mlp.c_fc": (1, 4), "mlp.c_proj": (4, 1)}
    for layer in range(2):
        for name, (rows, columns) in layers.items():
            shapes[f"h.{layer}.{name}.weight"] = (rows * width, columns * width)
            shapes[f"h.{layer}.{name}.bias"] = (columns * width,)
        shapes |= {f"h.{layer}.ln_{n}.{part}": (width,) for n in (1, 2) for part in ("weight", "bias")}
    random = np.random.default_rng(0)
    weights = {
        name: jnp.asarray(random.normal(0, 0.05 if "bias" in name else 0.5, s), np.float32)
        for name, s in shapes.items()
    }
    model = gpt2["Model"](weights, layers=2, heads=4)

    ours, theirs = (list(gpt2["generate"](model, gpt2[jit](model), [5, 9, 2], 20)) for jit in ("with_accy", "with_jax"))
    assert ours == theirs
    assert len(set(ours)) > 5
    # Reading all at once, without what the cache has kept, predicts the same.
    assert next(gpt2["generate"](model, gpt2["with_accy"](model), [5, 9, 2, *ours[:-1]], 1)) == ours[-1]
