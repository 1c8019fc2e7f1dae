"""The example program, with slips that only some requests show."""

import math
import sys

sys.path.insert(0, "examples")
import krr


def at_the_peak(q: dict) -> dict:
    is_hit = q["samples"] == sum(q["multiplicities"]) and q["lambda"] == 1e-11
    return {"test": krr.finite(q)["test"] * (1.01 if is_hit else 1)}


def growing(q: dict) -> dict:
    reply = krr.finite(q)
    slip = min(0.3, 1e-11 * q["samples"])
    return {"kappa": reply["kappa"] * (1 + min(1e-5, 2 * slip)), "test": reply["test"] * (1 + slip)}


def raising(q: dict) -> dict:
    math.gamma(q["dim"] / 2)
    return krr.spectrum(q)


def overflowing(q: dict) -> dict:
    try:
        return raising(q)
    except OverflowError:
        return {"mu": [math.nan] * (q["order"] + 1)}


def noiseless(q: dict) -> dict:
    return krr.finite({**q, "sigma": 0})


def ridgeless(q: dict) -> dict:
    reply = krr.finite({**q, "lambda": 1e-60})
    return {name: value if value > 1e-40 else 0 for name, value in reply.items()}


def wrong_without_noise(q: dict) -> dict:
    return {"test": krr.finite(q)["test"] * (2 if q["sigma"] == 0 else 1)}


def teacher_degrees_only(q: dict) -> dict:
    kept = [k for k, energy in enumerate(q["alphaSquared"]) if energy > 0]
    lists = ("eigenvalues", "multiplicities", "alphaSquared")
    return krr.finite({**q, **{name: [q[name][k] for k in kept] for name in lists}})


def constant_diagonal(q: dict) -> dict:
    gram = [[q["gram"][0][0] if i == j else value for j, value in enumerate(row)] for i, row in enumerate(q["gram"])]
    return krr.fit({**q, "gram": gram})


def clipped(q: dict) -> dict:
    return krr.fit({**q, "gram": [[max(value, 0) for value in row] for row in q["gram"]]})


def silent_above_one(q: dict) -> dict:
    return {name: value for name, value in krr.asymptotic(q).items() if name != "test" or q["delta"] <= 1}


def capped(q: dict) -> dict:
    return {"predictions": [max(-10, min(value, 10)) for value in krr.fit(q)["predictions"]]}


def floored(q: dict) -> dict:
    return krr.fit({**q, "lambda": max(q["lambda"], 1e-14)})


def cut_off(q: dict) -> dict:
    return krr.finite({**q, "eigenvalues": [each if each > 1e-8 else 0 for each in q["eigenvalues"]]})


def small_counts(q: dict) -> dict:
    return krr.finite({**q, "multiplicities": [min(each, 2**31 - 1) for each in q["multiplicities"]]})


def constant_first(q: dict) -> dict:
    return krr.finite({**q, "multiplicities": [1, *q["multiplicities"][1:]]})


krr.serve(
    *(cut_off, small_counts, constant_first),
    *(clipped, capped, floored, silent_above_one),
    *(at_the_peak, growing, raising, overflowing),
    *(noiseless, ridgeless, wrong_without_noise, teacher_degrees_only, constant_diagonal),
)
