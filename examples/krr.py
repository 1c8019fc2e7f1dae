"""Kernel ridge regression and its theory in numpy: a program that passes all five audits.

    npx krrcheck audit --exec 'python3 examples/krr.py asymptotic' --job asymptotic
"""

import json
import math
import sys

import numpy as np

NAMES = {name: getattr(np, name) for name in "pi sqrt exp log sin cos tan sinh cosh tanh abs sign".split()}
NAMES.update(asin=np.arcsin, acos=np.arccos, atan=np.arctan, erf=np.vectorize(math.erf))


def function(expression, variable):
    code = compile(expression, variable, "eval")
    return lambda values: eval(code, NAMES, {variable: values}) + np.zeros_like(values)


def positive_root(linear, constant):
    """The positive root of x² + linear·x − constant, by the branch of the formula that only adds."""
    root = math.hypot(linear, 2 * math.sqrt(constant))
    return 2 * constant / (root + linear) if linear > 0 else (root - linear) / 2


def asymptotic(q):
    """Theorem 1, in the coordinates b = δμR and a = μ/(λ̃(1 + b)), where nothing cancels."""
    ratio = q["mu"] / q["lambdaTilde"]
    shift = ratio * (q["delta"] - 1)
    a, b = positive_root(1 + shift, ratio), positive_root(1 - shift, q["delta"] * ratio)
    r_star = 1 / (q["lambdaTilde"] * (1 + a))
    missed, tail, noise = q["alpha"] ** 2 / (1 + b), q["teacherTail"], q["sigma"] ** 2
    bias = (1 + a) * (missed + (1 + b) * tail) / (1 + a + b)
    variance = noise * a * b / (1 + a + b)
    return {
        "rStar": r_star,
        "theta": (1 + a) * (1 + b) / (a * b),
        "train": q["lambda"] * r_star * (missed + tail + noise),
        "test": bias + variance,
        "bias": bias,
        "variance": variance,
    }


def taylor(f, terms=2000, points=2**14, radius=0.9975):
    """Taylor coefficients by Cauchy's formula, without those that are lost in rounding."""
    values = f(radius * np.exp(2j * np.pi * np.arange(points) / points))
    scaled = np.fft.fft(values).real[:terms] / points
    scaled[np.abs(scaled) < 3e-17 * np.abs(values).max()] = 0
    return np.trim_zeros(scaled / radius ** np.arange(terms), "b")


def by_series(coefficients, dim, order):
    """Horner's rule on t·P_k = up_k·P_{k+1} + down_k·P_{k−1}. Every term is positive, so no digit is lost."""
    k = np.arange(len(coefficients) + order + 1)
    down = k / np.maximum(2 * k + dim - 2, 1)
    up = 1 - down
    mu = np.zeros(len(k))
    for coefficient in coefficients[::-1]:
        mu = np.append(coefficient, (up * mu)[:-1]) + np.append((down * mu)[1:], 0)
    return mu[: order + 1]


def by_quadrature(f, dim, order):
    """μ_k = E[f·P_k]/E[P_k²], over the angle. It cancels badly where dim and order are large."""
    nodes, weights = np.polynomial.legendre.leggauss(200)
    angle = (nodes + 1) * np.pi / 2
    t, weights = np.cos(angle), weights * np.sin(angle) ** (dim - 2)
    p = [np.ones_like(t), t]
    for k in range(1, order):
        p.append(((2 * k + dim - 2) * t * p[k] - k * p[k - 1]) / (k + dim - 2))
    return np.array([weights @ (f(t) * p_k) / (weights @ p_k**2) for p_k in p[: order + 1]])


def spectrum(q):
    f, dim, order = function(q["kernel"], "z"), q["dim"], q["order"]
    coefficients = taylor(f)
    # The series of a kernel that is singular at ±1 converges too slowly in few dimensions.
    is_slow = len(coefficients) > 1900 and dim <= 30
    mu = by_quadrature(f, dim, order) if is_slow else by_series(coefficients, dim, order)
    return {"mu": mu.tolist()}


def finite(q):
    """The finite-d prediction of Bordelon, Canatar and Pehlevan."""
    eta, count, energy = (np.array(q[name], float) for name in ("eigenvalues", "multiplicities", "alphaSquared"))
    n, ridge, noise = q["samples"], q["lambda"], q["sigma"] ** 2
    low, high = ridge, ridge + count @ eta
    for _ in range(70):
        kappa = math.sqrt(low * high)
        if ridge / kappa + count @ (eta / (n * eta + kappa)) > 1:
            low = kappa
        else:
            high = kappa
    learned, missed = n * eta / (n * eta + kappa), kappa / (n * eta + kappa)
    gamma = count @ learned**2 / n
    gap = ridge / kappa + count @ (learned * missed) / n  # 1 − γ, as a sum of positive terms
    bias, variance = energy @ missed**2 / gap, noise * gamma / gap
    train = ridge / kappa * (energy @ missed + noise)
    return {"kappa": kappa, "train": train, "test": bias + variance, "bias": bias, "variance": variance}


def weights_of(gram, labels, ridge):
    return np.linalg.solve(gram + ridge * np.eye(len(gram)), labels)


def fit(q):
    weights = weights_of(np.array(q["gram"]), q["labels"], q["lambda"])
    return {"predictions": (np.array(q["testGram"]) @ weights).tolist()}


def curve(q, trials=40, tests=400):
    """A plain simulation. Points are unit vectors here, and the teacher looks along the first axis."""
    f, g = function(q["kernel"], "z"), function(q["teacher"], "x")
    dim, n = q["dim"], q["samples"]
    random = np.random.default_rng([dim, n])
    errors = []
    for _ in range(trials):
        points = random.normal(size=(n + tests, dim))
        points /= np.linalg.norm(points, axis=1, keepdims=True)
        gram = f(np.clip(points @ points[:n].T, -1, 1))
        signal, noise = g(math.sqrt(dim) * points[:, 0]), q["sigma"] * random.normal(size=n)
        parts = weights_of(gram[:n], np.column_stack([signal[:n], noise]), q["lambda"])
        from_signal, from_noise = (gram[n:] @ parts).T
        bias, variance = np.mean((from_signal - signal[n:]) ** 2), np.mean(from_noise**2)
        # The squared residuals and the penalty together come to λ·yᵀw.
        train = q["lambda"] * (signal[:n] + noise) @ parts.sum(axis=1) / n
        errors.append([train, bias + variance, bias, variance])
    return {
        name: {"mean": values.mean(), "stderr": values.std(ddof=1) / math.sqrt(trials)}
        for name, values in zip(("train", "test", "bias", "variance"), np.array(errors).T)
    }


def serve(*jobs):
    """Answers each line of standard input with the job that the command line names."""
    named = {job.__name__: job for job in jobs}
    if len(sys.argv) != 2 or sys.argv[1] not in named:
        sys.exit(f"usage: {sys.argv[0]} {'|'.join(named)}")
    for line in sys.stdin:
        print(json.dumps(named[sys.argv[1]](json.loads(line))), flush=True)


if __name__ == "__main__":
    serve(asymptotic, spectrum, finite, curve, fit)
