"""Random CUDA statements that end, and whose effect does not depend on how threads are scheduled.

A statement is one line, or runs from a line that opens a brace to the last line at that depth that
starts by closing one. Deleting any statement leaves a kernel that is as well defined.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from expressions import Expressions, Scope, Spread

Lines = list[str]
FEATURES = ["barriers", "warps", "masks", "exits", "gotos", "switches", "atomics", "pointers"]


@dataclass(frozen=True)
class Place:
    """Where a statement stands."""

    scope: Scope = Scope()
    # Which threads, of those that have not exited, are sure to be here together.
    spread: Spread = Spread.BLOCK
    # The lanes that are here together, if they are known.
    mask: str | None = "~0u"
    # Each statement that leaves an enclosing one, and how far threads may differ in taking it.
    jumps: tuple[tuple[str, Spread], ...] = ()
    depth: int = 0

    def inside(self, spread: Spread) -> "Place":
        """Under a condition of that spread."""
        mask = None if spread == Spread.THREAD else self.mask
        return replace(self, spread=max(self.spread, spread), mask=mask, depth=self.depth + 1)

    def with_jumps(self, *jumps: str) -> "Place":
        allowed = Spread.THREAD if self.mask is None else min(self.spread, Spread.WARP)
        outer = tuple(jump for jump in self.jumps if jump[0] not in jumps)
        return replace(self, jumps=outer + tuple((jump, allowed) for jump in jumps))


class Statements:
    def __init__(self, random: Random, waits: bool) -> None:
        self.waits = waits
        self.random = random
        self.make = Expressions(random)
        self.features = {feature for feature in FEATURES if random.random() < 0.55}
        self.budget = random.randint(8, 40)
        self.numbers = count()

    def body(self, place: Place, least: int = 1) -> Lines:
        lines: Lines = []
        for _ in range(self.random.randint(least, least + 2)):
            lines += self.statement(place)
        return ["  " + line for line in lines]

    def statement(self, place: Place) -> Lines:
        self.budget -= 1
        whole_block = place.spread == Spread.BLOCK
        nests = self.budget > 0 and place.depth < 4
        choices: list[tuple[Callable[[Place], Lines], int, bool]] = [
            (self.assignment, 6, True),
            (self.store, 2, True),
            (self.exchange, 1, True),
            (self.agreed_assignment, 2, place.spread < Spread.THREAD),
            (self.jump, 3, bool(place.jumps)),
            (self.exit, 1, "exits" in self.features),
            (self.atomic, 1, "atomics" in self.features),
            (self.repoint, 1, "pointers" in self.features),
            (self.barrier, 3, "barriers" in self.features and whole_block),
            (self.warp_function, 4, "warps" in self.features and place.mask is not None),
            (self.wait, 4, self.waits),
            (self.branch, 4, nests),
            (self.loop, 4, nests),
            (self.switch, 1, nests and "switches" in self.features),
            (self.forward_goto, 1, nests and "gotos" in self.features),
            (self.loop_with_two_entries, 1, nests and "gotos" in self.features),
            (self.shared_reads, 4, nests and "barriers" in self.features and whole_block),
            (self.masked_branch, 2, nests and "masks" in self.features and place.mask is not None),
        ]
        weights = [weight * possible for _, weight, possible in choices]
        return self.random.choices(choices, weights)[0][0](place)

    def any_spread(self) -> Spread:
        return self.random.choice([Spread.BLOCK, Spread.BLOCK, Spread.WARP, *2 * [Spread.THREAD]])

    def word(self, place: Place) -> str:
        return self.make.word(place.scope, max(self.any_spread(), self.any_spread()))

    def update(self, value: str) -> str:
        operator = self.random.choice(["=", "+=", "+=", "^=", "-="])
        return f"v{self.random.randint(0, 3)} {operator} {value};"

    def assignment(self, place: Place) -> Lines:
        word, scope = self.word(place), place.scope
        lines = [
            *4 * [self.update(word)],
            f"half = i16(half + {word});",
            f"byte ^= {word};",
            f"flag = {self.make.condition(scope, self.any_spread())};",
            f"wide = wide * 5 + {word};",
            f"real = {self.make.real(scope)};",
            f"precise = precise * 0.5 + {self.make.real(scope, 1)};",
            f"item = blend(item, {word});",
            f"item = data.items[{word} % kInputs];",
        ]
        return [self.random.choice(lines)]

    def agreed_assignment(self, place: Place) -> Lines:
        spread = Spread(self.random.randint(place.spread, Spread.WARP))
        name = "w0" if spread == Spread.WARP else self.random.choice(["b0", "b1"])
        return [f"{name} += {self.make.word(place.scope, spread)};"]

    def store(self, place: Place) -> Lines:
        index = self.make.word(place.scope, self.any_spread(), 1)
        targets = [f"cell({index})", f"array[{index} % 6]", "*pointer"]
        targets.append(f"(({self.random.choice(['u8', 'u16'])}*)&cell({index}))[1]")
        if not place.scope.shared_is_settled:
            targets += 2 * ["shared[slot]"]
        return [
            f"{self.random.choice(targets)} {self.random.choice(['=', '+='])} {self.word(place)};"
        ]

    def exchange(self, place: Place) -> Lines:
        """A read under a condition, and then a write that may be to the same place."""
        form = self.random.choice(["cell({})", "array[{} % 6]", "own[t]", "*pointer"])
        read, written = (
            form.format(self.make.word(place.scope, self.any_spread(), 1)) for _ in range(2)
        )
        condition = self.make.condition(place.scope, Spread.THREAD)
        return [f"if {condition} {{ {self.update(read)} {written} = {self.word(place)}; }}"]

    def repoint(self, place: Place) -> Lines:
        first, second = self.random.sample(["&array[v0 % 6]", "&cell(v1)", "&own[t]", "pointer"], 2)
        return [
            f"pointer = {self.make.condition(place.scope, self.any_spread())} ? {first} : {second};"
        ]

    def atomic(self, place: Place) -> Lines:
        index = self.word(place)
        calls = [f"atomicAdd(&data.totals[{index} % 4]", f"atomicXor(&data.totals[4 + {index} % 2]"]
        calls += ["atomicMax(&data.totals[6]", "atomicMin((int*)&data.totals[7]"]
        if not place.scope.shared_is_settled:
            calls += 3 * [f"atomicAdd(&bins[{index} % 8]"]
        return [f"{self.random.choice(calls)}, {self.word(place)});"]

    def jump(self, place: Place) -> Lines:
        possible = [jump for jump in place.jumps if jump[1] >= place.spread]
        if not possible:
            return self.assignment(place)
        jump, spread = self.random.choice(possible)
        return [f"if {self.make.condition(place.scope, spread)} {jump};"]

    def exit(self, place: Place) -> Lines:
        spread = self.any_spread()
        condition = " && ".join(self.make.condition(place.scope, spread, 1) for _ in range(2))
        return [f"if ({condition}) {{ cell(0) += v0 ^ v1; return; }}"]

    def barrier(self, place: Place) -> Lines:
        vote = self.make.condition(place.scope, Spread.THREAD)
        kind = self.random.choice(["", "", "count", "and", "or"])
        return [f"b0 += __syncthreads_{kind}({vote});" if kind else "__syncthreads();"]

    def wait(self, place: Place) -> Lines:
        lines = [
            f"for (volatile u32 left = {self.word(place)} % 4; left != 0;) left = left - 1;",
            f"add_under_lock({self.word(place)});",
            "while (*(const volatile u32*)data.words == q) {}",
        ]
        # To the compiler, the loop around such a jump may be waiting.
        lines += [f"if (*(const volatile u32*)data.words == q) {jump};" for jump, _ in place.jumps]
        return [self.random.choice(lines)]

    def warp_function(self, place: Place) -> Lines:
        mask, word, pick = place.mask, self.word(place), self.random.choice
        vote = self.make.condition(place.scope, Spread.THREAD)
        shuffle = f"__shfl{pick(['', '_up', '_down', '_xor'])}_sync"
        source = f"{pick(['1', '2', '5', '16', 'p', 'v2 % 32'])}, {pick([32, 32, 16, 8, 2])}"
        agreed = pick(
            [
                f"__{pick(['ballot', 'any', 'all'])}_sync({mask}, {vote})",
                f"__reduce_{pick(['add', 'min', 'max', 'and', 'or', 'xor'])}_sync({mask}, {word})",
            ]
        )
        neighbour = f"own[min(t ^ {self.random.randint(1, 31)}, kThreads - 1)]"
        lines = [
            *2 * [self.update(f"{shuffle}({mask}, {word}, {source})")],
            f"wide += {shuffle}({mask}, wide, {source});",
            self.update(f"__match_any_sync({mask}, {word} % 4)"),
            self.update(agreed),
        ]
        if place.spread < Spread.THREAD:
            lines += [f"w0 += {agreed};", f"__syncwarp(); {self.update(neighbour)} __syncwarp();"]
        return [pick(lines)]

    def branch(self, place: Place) -> Lines:
        spread = self.any_spread()
        lines = [
            f"if {self.make.condition(place.scope, spread)} {{",
            *self.body(place.inside(spread)),
        ]
        if self.random.random() < 0.5:
            lines += ["} else {", *self.body(place.inside(spread))]
        return [*lines, "}"]

    def masked_branch(self, place: Place) -> Lines:
        mask = f"mask{next(self.numbers)}"
        vote = self.make.condition(place.scope, Spread.THREAD)
        inner = replace(place.inside(Spread.THREAD), mask=mask, jumps=())
        head = f"if (bool in = {vote}; u32 {mask} = __ballot_sync({place.mask}, in)) {{ if (in) {{"
        return [head, *self.body(inner), "}}"]

    def loop(self, place: Place) -> Lines:
        spread, i = self.any_spread(), f"k{next(self.numbers)}"
        inner = place.inside(spread).with_jumps("break", "continue")
        # Threads may also part by jumping, in a loop whose bounds they share.
        bounds = self.random.choice([spread, spread, Spread.BLOCK])
        inner = replace(inner, scope=place.scope.with_counter(i, max(spread, place.spread)))
        limit = f"int({self.make.word(place.scope, bounds, 1)} % 5)"
        start = {Spread.BLOCK: "block", Spread.WARP: "warp", Spread.THREAD: "t"}[bounds]
        forms = [
            (f"for (int {i} = 0; {i} < {limit}; ++{i}) {{", "}"),
            (f"for (int {i} = 0; {i} < {self.random.choice(['p', 2, 5])}; ++{i}) {{", "}"),
            (
                f"for (int {i} = {start}; {i} < n; {i} += {self.random.choice([32, 37, 64])}) {{",
                "}",
            ),
            (f"for (int {i} = {limit} * 4; {i} > 0; {i} >>= 1) {{", "}"),
            (
                f"{{ int {i} = 0; do {{",
                f"}} while (++{i} < 4 && {self.make.condition(place.scope, bounds)}); }}",
            ),
        ]
        head, tail = self.random.choice(forms)
        return [head, *self.body(inner), tail]

    def switch(self, place: Place) -> Lines:
        spread = self.any_spread()
        inner = place.inside(spread).with_jumps("break")
        lines = [f"switch ({self.make.word(place.scope, spread)} % 5) {{ default: {{"]
        for label in self.random.sample(range(5), self.random.randint(1, 3)):
            lines += [
                *self.body(inner),
                f"}} {self.random.choice(['break; ', ''])}case {label}: {{",
            ]
        return [*lines, *self.body(inner), "}}"]

    def forward_goto(self, place: Place) -> Lines:
        label = f"after{next(self.numbers)}"
        inner = place.inside(self.any_spread()).with_jumps(f"goto {label}")
        return ["{", *self.body(inner, 2), f"}} {label}:;"]

    def loop_with_two_entries(self, place: Place) -> Lines:
        spread, i = self.any_spread(), f"k{next(self.numbers)}"
        inner = place.inside(spread)
        entry = self.make.condition(place.scope, spread)
        limit = self.make.word(place.scope, spread, 1)
        return [
            f"{{ u32 {i} = 0; if {entry} goto middle_{i}; top_{i}: {{",
            *self.body(inner),
            f"}} middle_{i}: {{",
            *self.body(inner),
            f"}} if (++{i} < {limit} % 4) goto top_{i}; }}",
        ]

    def shared_reads(self, place: Place) -> Lines:
        scope = replace(place.scope, shared_is_settled=True)
        inner = replace(place.inside(Spread.BLOCK), scope=scope, jumps=())
        return ["__syncthreads(); {", *self.body(inner), "} __syncthreads();"]
