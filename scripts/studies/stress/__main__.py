"""Loads a server of its own on the loopback address, and says how it held up."""

import argparse
import sys

from scripts.studies.stress import crowd, large, rude, soak, worst

TRIALS = {"crowd": crowd.run, "soak": soak.run, "rude": rude.run, "worst": worst.run, "large": large.run}


def main() -> int:
    parser = argparse.ArgumentParser("scripts/stress", description=__doc__)
    parser.epilog = "Exits 1 if the server failed the trial."
    trials = parser.add_subparsers(dest="trial", required=True)
    for name, run in TRIALS.items():
        trials.add_parser(name, help=run.__doc__)
    passed = TRIALS[parser.parse_args().trial]()
    print("Passed" if passed else "Failed")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
