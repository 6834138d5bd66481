"""Not lucky: no general claim may fail on another seed."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from glossary_demos.display.output import check_line
from tools.audit.replay import Replay

MOST_SAMPLE_FACTS = 1 / 5


def rerun(name, folder, seeds):
    """Counts of what was run, and a line for each general claim that failed."""
    entry = Replay(name, folder)
    own, seconds = entry.checks, sum(entry.seconds)
    counts = Counter(checks=len(own), facts=sum(check.sample for check in own))
    failures = [
        f"{name}:{c.line}: own seed: {check_line(c)}" for c in own if not c.passed
    ]
    for seed in seeds if entry.is_random else []:
        try:
            general = [check for check in entry.run(seed) if not check.sample]
        except Exception as error:
            failures.append(f"{name}: seed {seed}: {error!r}")
            continue
        counts["verdicts"] += len(general)
        failures += [
            f"{name}:{c.line}: seed {seed}: {check_line(c)}"
            for c in general
            if not c.passed
        ]
    counts["random entries"] += entry.is_random
    return counts, failures, seconds


def audit(names, folder, seeds, jobs):
    total, failed = Counter(), 0
    with ProcessPoolExecutor(jobs) as pool:
        results = pool.map(partial(rerun, folder=folder, seeds=seeds), names)
        for name, (counts, failures, seconds) in zip(names, results, strict=True):
            print(
                f"{name}: {counts['checks']} checks, {seconds:.2f} s a run", flush=True
            )
            for failure in failures[:10]:
                print(f"  {failure}")
            total += counts
            failed += len(failures)
    share = total["facts"] / total["checks"]
    print(
        f"{total['random entries']} of {len(names)} entries draw random numbers. On "
        f"{len(seeds)} other seeds, {failed} of {total['verdicts']} general verdicts "
        f"failed.\n{total['facts']} of {total['checks']} checks ({share:.1%}) are "
        "facts about one sample."
    )
    return not failed and share <= MOST_SAMPLE_FACTS
