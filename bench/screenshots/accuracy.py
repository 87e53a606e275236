"""Read generated screenshots of each family of skins, and count how they come out.

    cd bench && python -m screenshots.accuracy

The fonts are those that the network was not trained on. Work on the reader with `--develop`, which
takes other seeds and the training fonts, so that the published pictures stay unseen.
"""

import argparse
from collections import Counter

from screenshots import fonts, scenes
from screenshots.judge import VERDICTS, outcome_of
from screenshots.skins import FAMILIES

FIRST_HELD_OUT_SEED = 4 * 10**6


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=200, help="pictures of each family")
    parser.add_argument("--develop", action="store_true", help="also list each that is not right")
    args = parser.parse_args()
    paths = fonts.installed(fonts.TRAINING if args.develop else fonts.HELD_OUT)
    first = 0 if args.develop else FIRST_HELD_OUT_SEED
    print("| skins |", " | ".join(VERDICTS), "|\n|---|---|---|---|---|")
    for offset, family in enumerate(FAMILIES):
        counts = Counter()
        for seed in range(first + offset, first + args.count * len(FAMILIES), len(FAMILIES)):
            outcome, why = outcome_of(*scenes.screenshot(seed, family, paths))
            counts[outcome] += 1
            if outcome == "wrong" or (args.develop and outcome != "right"):
                print(f"seed {seed}, {outcome}: {why}")
        print(f"| {family} |", " | ".join(str(counts[it]) for it in VERDICTS), "|", flush=True)


if __name__ == "__main__":
    main()
