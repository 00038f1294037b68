"""Times PyTorch on rollouts and updates: train_peer.py NETWORKS THREADS BATCHES. Prints windows a second."""

import sys
import time

import torch
from reference import Network
from torch import nn

BATCH, WINDOW, INPUTS = 32, 30, 14


def main(networks: int, threads: int, batches: int) -> None:
    torch.set_num_threads(threads)
    team = [Network() for _ in range(networks)]
    optimisers = [torch.optim.Adam(network.parameters(), 3e-3) for network in team]
    windows, targets = torch.rand(BATCH, WINDOW, INPUTS), torch.rand(BATCH, WINDOW)
    start = 0.0
    for batch in range(batches + 1):
        if batch == 1:  # the first one warms up
            start = time.perf_counter()
        for network, optimiser in zip(team, optimisers, strict=True):
            with torch.no_grad():
                network(windows)  # training plays one step of its rollouts for each update
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(network(windows), targets).backward()
            nn.utils.clip_grad.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
    print(networks * batches * BATCH / (time.perf_counter() - start))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
