"""Edits a header under `heddle build --watch`, and prints what each build leaves."""

import re
import subprocess
from pathlib import Path


def save(text):
    Path("draft").write_text(f"#define VALUE {text}\n")
    Path("draft").rename("value.h")


def report(watcher):
    while not (outcome := re.search("wrote|unchanged", line := next(watcher.stderr))):
        print(line, end="")
    print(outcome[0], re.search(r"\], (\d{4});", Path("watched.ptx").read_text())[1])


Path("watched.cu").write_text('#include "value.h"\n__global__ void k(int* p) { *p = VALUE; }\n')
save("1234")
command = ["heddle", "build", Path("watched.cu").absolute(), "--watch", "-o", "watched.ptx"]
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as watcher:
    try:
        report(watcher)
        for text in ["undeclared", "__isConstant(p)", "5678"]:
            save(text)
            report(watcher)
    finally:
        watcher.kill()
