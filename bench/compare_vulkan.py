"""Checks the kernels on Heddle's vulkan device, and times them beside those under glsl/.

It needs glslang on PATH. The two take turns launch by launch in one process, so that a busy machine
slows both alike. A ratio is the median over those pairs, and a time is the best launch.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from math import inf
from pathlib import Path
from statistics import median

import cases
import numpy as np
from compare import HERE, built
from cuda_driver import CudaDriver
from glsl_peer import GlslPeer
from measure import Launch

PAIRS_IN_A_ROUND = 10


def report(heddle: CudaDriver, glsl: GlslPeer, bundle: Path, pairs: int) -> float:
    """Returns the speed over GLSL, which is infinite for a kernel that has no shader."""
    case = getattr(cases, bundle.stem)(np.random.default_rng(1))
    own = Launch(heddle, bundle, case)
    ratio, figures = inf, f"{'right':>20}"
    if (shader := bundle.with_suffix(".spv")).exists():
        peer = Launch(glsl, shader, case)
        times = [(peer.seconds(), own.seconds()) for _ in range(pairs)]
        peer.check_and_free()
        ratio = median(theirs / ours for theirs, ours in times)
        figures = "".join(f"{x:10.2f}" for x in [*1e3 * np.min(times, axis=0), ratio])
    own.check_and_free()
    print(f"{bundle.stem:16}{figures}", flush=True)
    return ratio


def measure(folder: Path, pairs: int, need: float) -> int:
    """The folder holds the bundles, the shaders and the library that runs those."""
    heddle, glsl = CudaDriver(), GlslPeer(str(folder / "glsl_peer.so"))
    is_met = True
    print(f"{'':16}{'GLSL ms':>10}{'Heddle ms':>10}{'speed':>10}")
    for bundle in sorted(folder.glob("*.hdl")):
        try:
            is_met &= report(heddle, glsl, bundle, pairs) >= need
        except RuntimeError as error:
            print(f"{bundle.stem}: {error}", file=sys.stderr)
            is_met = False
    return int(not is_met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", help="names; all of them by default")
    parser.add_argument("--heddle", required=True, help="the heddle program")
    parser.add_argument("--rounds", type=int, default=3, help=f"each of {PAIRS_IN_A_ROUND} pairs")
    parser.add_argument("--need", type=float, default=0, help="fail if a ratio is below this")
    args = parser.parse_args()
    kernels = args.kernels or sorted(path.stem for path in (HERE / "kernels").glob("*.cu"))
    sources = [HERE / "kernels" / f"{name}.cu" for name in kernels]
    shaders = [path for path in sorted((HERE / "glsl").glob("*.comp")) if path.stem in kernels]

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        compiler = ["g++", "-std=c++20", "-shared", "-fPIC", str(HERE / "glsl_peer.cpp")]
        subprocess.run([*compiler, "-lvulkan", "-o", scratch / "glsl_peer.so"], check=True)
        outputs = built(["glslang", "-V", "--quiet"], shaders, scratch, ".spv")
        outputs += built([args.heddle, "build"], sources, scratch, ".hdl")
        if len(outputs) < len(shaders) + len(sources):
            return 1
        command = [args.heddle, "exec", "--", sys.executable, __file__, "--measure", folder]
        command += [str(args.rounds * PAIRS_IN_A_ROUND), str(args.need)]
        settings = {"HEDDLE_DEVICE": "vulkan", "OPENBLAS_NUM_THREADS": "1"}
        return subprocess.run(command, env=os.environ | settings, check=False).returncode


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        sys.exit(measure(Path(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4])))
    sys.exit(main())
