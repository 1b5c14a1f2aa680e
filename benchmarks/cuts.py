"""Race max_cut against dwave-samplers' compiled annealer, given the same time.

    python benchmarks/cuts.py [G-SET OR DIMACS FILE]...

The peer is tuned on each graph first, and neither its tuning nor the mending of its
answers counts against its time.
"""

import argparse
import itertools
import time
from pathlib import Path

import dimod
import networkx as nx
import numpy as np
from dwave.samplers import SimulatedAnnealingSampler
from scipy import sparse
from threadpoolctl import threadpool_limits

import hoplib as hl

# k and max_cut's sweeps. Both sides tend to reach the record for k = 2, so a short race
# shows which is quicker.
RACES = (3, None), (2, None), (2, 50)
SEEDS = 101, 102, 103  # tuning uses others
# The best cuts known, by name, edges and k, as listed in the repositories
# microsoft/AOCoptimizer.jl and yaochengchen/gset-maxkcut_by_PdSB.
RECORDS = {
    ("G1", 19176, 2): 11624,
    ("G1", 19176, 3): 15165,
    ("G11", 1600, 2): 564,
    ("G43", 9990, 2): 6660,
    ("G43", 9990, 3): 8573,
}


def cut(a, labels):
    edges = a.tocoo()
    return edges.data[labels[edges.row] != labels[edges.col]].sum() / 2


def mended(a, labels, k):
    """Move single vertices while that gains, so that no encoding loses on a formality."""
    labels, slack = labels.copy(), 1e-9 * abs(a).max()
    while True:
        shared = a @ np.eye(k)[labels]
        gains = shared[np.arange(len(labels)), labels] - shared.min(axis=1)
        if not (gains > slack).any():
            return labels
        for i in np.flatnonzero(gains > slack):
            row = slice(a.indptr[i], a.indptr[i + 1])
            now = np.bincount(labels[a.indices[row]], a.data[row], k)
            if now[labels[i]] - now.min() > slack:
                labels[i] = now.argmin()


def model(linear, couplings):
    upper = sparse.triu(couplings, 1, "coo")
    quadratic = upper.row, upper.col, upper.data
    return dimod.BQM.from_numpy_vectors(linear, quadratic, 0, "BINARY")


def one_hot(a, k, reward, fine):
    """k binary variables a vertex: equation (8.11) of the lesson on optimisation."""
    rivals = sparse.kron(sparse.eye(a.shape[0]), 1 - np.eye(k), "csr")
    couplings = sparse.kron(a, sparse.eye(k), "csr") + fine * rivals
    return model(np.full(a.shape[0] * k, -reward), couplings)


def sample(a, k, setting, sweeps, seed, reads=1):
    """The peer's best cut, and the seconds that its call took."""
    hot, cold, *penalty = setting
    bqm = one_hot(a, k, *penalty) if penalty else model(-a.sum(axis=1), 2 * a)
    betas = 1 / np.linspace(hot, cold, max(2, int(sweeps / reads)))
    start = time.perf_counter()
    found = SimulatedAnnealingSampler().sample(
        bqm,
        num_reads=reads,
        beta_schedule_type="custom",
        beta_schedule=betas,
        seed=seed,
    )
    seconds = time.perf_counter() - start
    bits = found.record.sample[:, np.argsort(list(found.variables))].astype(int)
    answers = bits.reshape(reads, -1, k).argmax(axis=2) if penalty else bits
    return max(cut(a, mended(a, labels, k)) for labels in answers), seconds


def sweeps_in(seconds, a, k, setting):
    """How many sweeps the peer makes in `seconds`, on top of its time to set up."""
    setup, sweeps = sample(a, k, setting, 2, 0)[1], 200
    while (taken := sample(a, k, setting, sweeps, 0)[1] - setup) < seconds / 8:
        sweeps *= 3
    return sweeps * seconds / taken


def tuned(a, k, seconds):
    """The peer's best setting and number of reads: ever fewer settings, ever longer."""
    n = a.shape[0]
    heat, load = np.sqrt((a * a).sum() / n) / k, abs(a).sum() / n / k
    penalties = [
        (reward * load, ratio * reward * load)
        for reward in (0.35, 0.5, 0.7, 1, 1.4)
        for ratio in (0.125, 0.25, 0.5, 1, 2, 4)
    ]
    settings = [
        (hot * heat, share * hot * heat, *penalty)
        for hot, share in itertools.product((0.3, 0.5, 0.8, 1.2), (0.1, 0.3))
        for penalty in (penalties if k > 2 else [()])
    ]
    sweeps = sweeps_in(seconds, a, k, settings[len(settings) // 2])
    for seed, (part, keep) in enumerate([(1 / 100, 32), (1 / 16, 8), (1 / 3, 2)]):
        settings.sort(key=lambda s: -sample(a, k, s, part * sweeps, seed)[0])
        del settings[keep:]
    finalists = itertools.product(settings, (1, 4))
    return max(finalists, key=lambda f: sample(a, k, f[0], sweeps, 3, f[1])[0])


def ours(a, k, seed, sweeps):
    start = time.perf_counter()
    found = hl.max_cut(a, k, seed, sweeps)
    seconds = time.perf_counter() - start
    assert np.isclose(found.cut, cut(a, found.labels)) and found.labels.max() < k
    return cut(a, found.labels), seconds


def row(name, a, k, solver, runs):
    cuts, seconds = np.transpose(runs)
    record = RECORDS.get((name, a.nnz // 2, k))
    short = record - cuts.mean() if record else None
    cells = (
        *(name, str(k), solver, f"{seconds.mean():.2f}"),
        "; ".join(f"{value:,.6g}" for value in cuts),
        f"{short:.1f} ({short / record:.3%})" if record else "",
    )
    print("|", " | ".join(cells), "|", flush=True)


def race(name, a, k, our_sweeps):
    runs = [ours(a, k, seed, our_sweeps) for seed in SEEDS]
    row(name, a, k, f"max_cut, {our_sweeps or 'default'} sweeps", runs)
    seconds = np.mean(runs, axis=0)[1]
    setting, reads = tuned(a, k, seconds)
    sweeps = sweeps_in(seconds, a, k, setting)
    theirs = [sample(a, k, setting, sweeps, seed, reads) for seed in SEEDS]
    told = "T from {:.2g} to {:.2g}" + ", one-hot, λ = {:.2g}, κ = {:.2g}" * (k > 2)
    row(name, a, k, f"dwave-samplers, {told.format(*setting)}, best of {reads}", theirs)


def compare(paths):
    """Print the rows for each graph file, or for a random graph if there is none."""
    graphs = [(Path(path).stem, hl.read_graph(path)) for path in paths]
    if not graphs:
        graph = nx.gnm_random_graph(1000, 10_000, seed=0)
        graphs = [("random, N = 1,000", nx.to_scipy_sparse_array(graph, dtype=float))]
    print(
        "\nMax-k-Cut\n\n| Graph | k | Solver | Seconds | Cuts | Short of the record |"
    )
    print("|:--|--:|:--|--:|--:|--:|")
    with threadpool_limits(1):
        hl.max_cut(nx.complete_graph(4), 3)  # so that no race pays for an import
        for (k, sweeps), (name, a) in itertools.product(RACES, graphs):
            race(name, a, k, sweeps)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="*", help="graph files, such as G1 and G43")
    compare(parser.parse_args().paths)
