"""krr.py with one slip in each job, of a kind that a plot would hardly show.

    npx krrcheck audit --exec 'python3 examples/krr_wrong.py asymptotic' --job asymptotic
"""

import numpy as np

import krr


def asymptotic(q):
    """Equations (6) to (11) as printed. They are right, but (8) subtracts two nearly equal numbers."""
    ridge, mu, delta = np.float64(q["lambdaTilde"]), q["mu"], q["delta"]
    linear = ridge + mu - mu * delta
    r_star = (np.sqrt(linear**2 + 4 * ridge * mu * delta) - linear) / (2 * ridge * mu * delta)
    learned = 1 + mu * delta * r_star
    theta = learned**2 / (delta * mu**2 * r_star**2)
    bias = theta / (theta - 1) * (q["alpha"] ** 2 / learned**2 + q["teacherTail"])
    variance = q["sigma"] ** 2 / (theta - 1)
    train = q["lambda"] * r_star * (q["alpha"] ** 2 / learned + q["teacherTail"] + q["sigma"] ** 2)
    return {"rStar": r_star, "theta": theta, "train": train, "test": bias + variance, "bias": bias, "variance": variance}


def spectrum(q):
    """Works on the sphere of dimension d, which lies in d + 1 dimensions."""
    return krr.spectrum({**q, "dim": q["dim"] + 1})


def finite(q):
    """Counts the noise of the test label."""
    reply = krr.finite(q)
    return {**reply, "test": reply["test"] + q["sigma"] ** 2}


def curve(q):
    """Minimises the mean of the squared residuals, and not their sum."""
    return krr.curve({**q, "lambda": q["samples"] * q["lambda"]})


def fit(q):
    """Adds a little to the diagonal, to be safe."""
    return krr.fit({**q, "lambda": q["lambda"] + 1e-8})


if __name__ == "__main__":
    krr.serve(asymptotic, spectrum, finite, curve, fit)
