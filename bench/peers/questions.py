"""Time networkx once its graph is loaded, and print the answer as fewest's jobs do.

    questions.py shortest DIMACS FROM TO K    the costs of the K cheapest simple paths
    questions.py distances EDGES FROM         the sum of all least costs, where edges go both ways
"""
import gc
import itertools
import sys
import time
from typing import Any

import networkx


def shortest(file: str, start: str, target: str, k: str) -> None:
    graph = networkx.DiGraph()
    with open(file) as lines:
        arcs = [tuple(map(int, line.split()[1:])) for line in lines if line.startswith("a ")]
    graph.add_weighted_edges_from(sorted(arcs, reverse=True))  # of parallel arcs, the cheapest comes last and stays
    began = time.perf_counter()
    paths = list(itertools.islice(networkx.shortest_simple_paths(graph, int(start), int(target), "weight"), int(k)))
    seconds = time.perf_counter() - began
    print(*(networkx.path_weight(graph, path, "weight") for path in paths), f"seconds {seconds}", sep="\n")


def distances(file: str, start: str) -> None:
    graph = networkx.Graph()
    with open(file) as lines:
        graph.add_weighted_edges_from(tuple(map(int, line.split())) for line in lines)
    began = time.perf_counter()
    costs = networkx.single_source_dijkstra_path_length(graph, int(start))
    seconds = time.perf_counter() - began
    print(f"{sum(costs.values())}\nseconds {seconds}", flush=True)


if __name__ == "__main__":
    gc.disable()  # it would go over the whole graph again and again
    jobs: dict[str, Any] = {"shortest": shortest, "distances": distances}
    jobs[sys.argv[1]](*sys.argv[2:])
