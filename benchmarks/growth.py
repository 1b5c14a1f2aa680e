"""How time and memory grow when a job is made ten times as large."""

import time
import tracemalloc

import networkx as nx
import numpy as np
from recall import LOADS, problem
from sklearn.datasets import load_digits

import hoplib as hl


def cost(call):
    """Milliseconds, and the most megabytes that the call holds at once."""
    times = []
    while sum(times) < 1 or len(times) < 3:  # the first call also pays for fresh memory
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1000 * np.median(times), peak / 1e6


def measure(seed=0):
    rng = np.random.default_rng(seed)

    def store(times):
        patterns, _ = problem(rng, 1024 * times, 100 * times, 0)
        return lambda: hl.hebb(patterns)

    def recall(n, stored, probes, neuron):
        patterns, cues = problem(rng, n, stored, probes, neuron)
        net = hl.hebb(patterns, neuron)
        net.run(cues[0])
        return lambda: net.run(cues)

    def first_recall(times):
        patterns, cues = problem(rng, 1024 * times, 50, 1)
        return lambda: hl.hebb(patterns).run(cues[0])

    def train(times):
        digits = np.tile(load_digits().data > 8, (1, times))
        return lambda: hl.train_rbm(digits, 64, seed)

    def cut(times):
        graph = nx.gnm_random_graph(2000 * times, 4000 * times, seed)
        return lambda: hl.max_cut(graph, 3, seed)

    sign, phasor = hl.bipolar(), hl.phasor(8)
    jobs = [
        ("Store, from N = 1,024 and P = 100; both grow", 1000, store),
        ("Store and recall once, from N = 1,024; P = 50", 100, first_recall),
        (
            "200 probes, from N = 1,024 and P = 100",
            100,
            lambda t: recall(1024 * t, 100 * t, 200, sign),
        ),
        ("From 200 probes; N = 1,024", 10, lambda t: recall(1024, 100, 200 * t, sign)),
        (
            "200 probes of phasors, from N = 256",
            100,
            lambda t: recall(256 * t, 8 * t, 200, phasor),
        ),
        (
            "Capacity sweep, from N = 500",
            100,
            lambda t: lambda: hl.capacity_sweep(500 * t, LOADS, seed=seed),
        ),
        ("`train_rbm`, from 64 pixels", 10, train),
        ("`max_cut`, from 2,000 vertices and 4,000 edges", 10, cut),
    ]
    print("\nAt ten times the size\n\n| Job | Arithmetic | ms | Time | MB | Memory |")
    print("|:--|--:|--:|--:|--:|--:|")
    for name, factor, job in jobs:
        (t, m), (big_t, big_m) = cost(job(1)), cost(job(10))
        print(
            f"| {name} | {factor:,}× | {t:,.0f} → {big_t:,.0f} | {big_t / t:.0f}× "
            f"| {m:,.0f} → {big_m:,.0f} | {big_m / m:.0f}× |",
            flush=True,
        )
