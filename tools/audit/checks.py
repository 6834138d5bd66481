"""Not empty: every check must go red under some mutant that runs."""

import multiprocessing
import os
import random
import tomllib
import traceback
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, count
from pathlib import Path

from tools.audit import rates
from tools.audit.replay import Replay
from tools.audit.trials import SURVIVED, Trials

ARITHMETIC = Path(__file__).parent / "arithmetic"
FORK_SECONDS = 0.008
QUICK_TURNS = 3


@dataclass
class Report:
    name: str
    errors: list = field(default_factory=list)
    checks: int = 0
    red: int = 0
    listed: int = 0
    mutants: int = 0
    cells: list = field(default_factory=list)  # line, change, outcome
    package: dict = field(default_factory=dict)  # outcome by mutant


def _hunt(trials, mutants, more, green, tried):
    """The checks among `green` that none of `mutants` turns red, nor any of `more()`.

    Each check tries its likeliest first, in growing batches. Most go red in the first
    few, before `more`, which is slow, is called.
    """
    spent = {key: set() for key in green}
    for turn in count():
        if green and turn == QUICK_TURNS:
            mutants = mutants + more()
        aims = defaultdict(set)
        for key in sorted(green):
            left = [n for n in trials.likeliest(key, mutants) if n not in spent[key]]
            for number in left[: 3**turn]:
                aims[number].add(key)
        if not aims and turn >= QUICK_TURNS:
            return green
        results = trials.run([mutants[number] for number in aims], [*aims.values()])
        for (number, keys), result in zip(aims.items(), results, strict=True):
            tried.append((mutants[number], result))
            green = green - result.red
            for key in spent if result.outcome else keys:
                spent[key].add(number)


def _near_miss(key, tried):
    for mutant, result in tried:
        if key in result.spoilt:
            made = mutant.change
            if mutant.in_cells:
                change = f"{made.old.lineno}: {made}"
            else:
                change = f"{made.module}:{made.change}"
            return f"\n  (red under {change}, but then comes {result.crash})"
    return ""


def examine(name, folder, seconds, arithmetic=ARITHMETIC):
    """Try a random sample of about `seconds` of mutants, for the rates. Then try more
    until every check has gone red, or no mutant is left."""
    try:
        trials = Trials(Replay(name, folder))
        file = arithmetic / f"{name}.toml"
        reasons = tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
    except Exception as error:
        page = str(folder / f"{name}.md")
        frames = traceback.extract_tb(error.__traceback__)
        line = [1, *(frame.lineno for frame in frames if frame.filename == page)][-1]
        return Report(
            name, [f"{os.path.relpath(page)}:{line}: cannot audit: {error!r}"]
        )
    mutants = trials.of_cells() + (trials.of_package() if seconds else [])
    random.Random(0).shuffle(mutants)
    costs = accumulate(FORK_SECONDS + 0.7 * trials.seconds(m) for m in mutants)
    sample = mutants[: sum(cost <= seconds for cost in costs)]
    report = Report(name, checks=len(trials.claims), mutants=len(mutants))
    green = set(trials.claims)
    tried = [*zip(sample, trials.run(sample), strict=True)]
    for mutant, result in tried:
        green -= result.red
        if mutant.in_cells:
            edit = mutant.change
            report.cells.append((edit.old.lineno, str(edit), result.outcome))
        else:
            report.package[mutant.change] = result.outcome

    def more():
        unmade = [] if seconds else trials.of_package()
        return unmade + trials.of_package(further=True)

    green = _hunt(trials, mutants[len(sample) :], more, green, tried)

    page, file = os.path.relpath(trials.entry.path), os.path.relpath(file)
    never = {trials.claims[key] for key in green}
    report.red = report.checks - len(green)
    for key in sorted(green):
        if trials.claims[key] in reasons:
            report.listed += 1
        else:
            error = f"{page}:{key[0]}: never red: {trials.claims[key]}"
            report.errors.append(error + _near_miss(key, tried))
    for claim, reason in reasons.items():
        if claim not in trials.claims.values():
            report.errors.append(f"{file}: no such check, so remove it: {claim}")
        elif claim not in never:
            report.errors.append(f"{file}: can go red, so remove it: {claim}")
        elif not (isinstance(reason, str) and reason.strip()):
            report.errors.append(f"{file}: give a reason: {claim}")
    return report


def _summary(label, reports):
    """Lines with the counts, and the fate of each mutant of the package."""
    cells = [outcome for report in reports for *_, outcome in report.cells]
    outcomes = defaultdict(set)
    for report in reports:
        for mutant, outcome in report.package.items():
            outcomes[mutant].add(outcome)
    package = {mutant: rates.overall(each) for mutant, each in outcomes.items()}
    red, checks, listed, mutants = (
        sum(getattr(report, counted) for report in reports)
        for counted in ("red", "checks", "listed", "mutants")
    )
    lines = [f"== {label}: {red} of {checks} checks went red, {listed} are arithmetic"]
    if tried := len(cells) + sum(len(report.package) for report in reports):
        lines += [
            f"tried {tried} of {mutants} mutants"
            + " (--all for all)" * (tried < mutants),
            rates.rate("cells", cells),
            rates.rate("package", package.values()),
            rates.rate("pooled", [*cells, *package.values()]),
        ]
    return lines, package


def _package_survivors(package, reports):
    users = defaultdict(list)
    for report in reports:
        for key in {mutant[:2] for mutant in report.package}:
            users[key].append(report.name)
    survivors = [mutant for mutant, fate in package.items() if fate == SURVIVED]
    if survivors:
        yield "survived in the package:"
        yield from rates.by_function(survivors, users)


def _each(work, names, jobs):
    if jobs == 1:
        yield from map(work, names)
    else:
        with multiprocessing.get_context("fork").Pool(jobs) as pool:
            yield from pool.imap(work, names)


def audit(names, folder, seconds, jobs, arithmetic=ARITHMETIC):
    work = partial(examine, folder=folder, seconds=seconds, arithmetic=arithmetic)
    reports = []
    for report in _each(work, names, jobs):
        reports.append(report)
        lines, package = _summary(report.name, [report])
        survivors = sorted({each[:2] for each in report.cells if each[2] == SURVIVED})
        if survivors:
            lines += ["survived in the cells:", *(f"  {n}: {c}" for n, c in survivors)]
        print(*lines, sep="\n", flush=True)
    lines, package = _summary("all", reports)
    errors = [error for report in reports for error in report.errors]
    errors += [
        f"{os.path.relpath(file)}: no such entry, so remove it"
        for file in sorted(arithmetic.glob("*.toml"))
        if not (folder / f"{file.stem}.md").exists()
    ]
    for line in [
        *_package_survivors(package, reports),
        *lines * (len(names) > 1),
        *errors,
    ]:
        print(line)
    return not errors
