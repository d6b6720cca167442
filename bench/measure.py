"""Times one contender, and prints a JSON line for each kernel.

Usage: measure.py cuda|opencl|LIBRARY.so SUITE FILE...
"""

import json
import runpy
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from case import Case
from contender import Contender
from cuda_driver import CudaDriver
from host_library import HostLibrary
from opencl_peer import OpenClPeer

LAUNCHES = 8


def upload(device: Contender, case: Case) -> list[Any]:
    return [
        device.upload(arg.tobytes()) if arg.ndim else np.ctypeslib.as_ctypes(np.array(arg))
        for arg in case.args
    ]


class Launch:
    """One kernel on one device, with its buffers."""

    def __init__(self, device: Contender, path: Path, case: Case) -> None:
        self._device, self._case = device, case
        self._kernel = device.load(path, path.stem)
        self._args = upload(device, case)

    def seconds(self) -> float:
        start = time.perf_counter()
        self._device.run(self._kernel, self._case.grid, self._case.block, self._args)
        return time.perf_counter() - start

    def check_and_free(self) -> None:
        """The output is made afresh, since a kernel may add to it."""
        device, case, args = self._device, self._case, self._args
        output = case.args[-1]
        device.free(args[-1])
        args[-1] = device.upload(output.tobytes())
        self.seconds()
        if not case.accepts(np.frombuffer(device.download(args[-1], output.nbytes), output.dtype)):
            raise RuntimeError("wrong result")
        for arg, handle in zip(case.args, args, strict=True):
            if arg.ndim:
                device.free(handle)


def best_seconds(device: Contender, path: Path, case: Case) -> float:
    launch = Launch(device, path, case)
    best = min(launch.seconds() for _ in range(LAUNCHES))
    launch.check_and_free()
    return best


def open_contender(api: str) -> Contender:
    if api == "cuda":
        return CudaDriver()
    return OpenClPeer() if api == "opencl" else HostLibrary(api)


def main(api: str, suite: str, *files: str) -> None:
    device = open_contender(api)
    cases = runpy.run_path(f"{suite}/cases.py")
    for path in map(Path, files):
        try:
            seconds = best_seconds(device, path, cases[path.stem](np.random.default_rng(1)))
            print(json.dumps([path.stem, seconds]), flush=True)
        except RuntimeError as error:
            print(f"{path.stem}: {error}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
