"""The rows of the report, and whether each meets its target."""

from scripts.studies.studio import print_header, print_row


class Table:
    def __init__(self, yardstick_seconds: float | None) -> None:
        self.yardstick_seconds = yardstick_seconds
        self.missed = 0
        print_header("Work", "Median", "Ratio", "Target", "Met", "Notes")

    def row(self, work: str, measured: str, ratio: str, target: str, met: bool | None, notes: str) -> None:
        self.missed += met is False
        print_row(work, measured, ratio, target, {True: "yes", False: "no", None: ""}[met], notes)

    def timed(self, work: str, seconds: float, per_yardstick: int, notes: str = "") -> None:
        """The target is to fit `per_yardstick` times in the yardstick's time."""
        fits = self.yardstick_seconds / seconds if self.yardstick_seconds else None
        ratio, met = (f"Y/{fits:.1f}", fits >= per_yardstick) if fits else ("", None)
        self.row(work, f"{seconds:.3g} s", ratio, f"Y/{per_yardstick}", met, notes)

    def memory(self, work: str, mebibytes: float, most: float) -> None:
        self.row(f"{work}: peak memory", f"{mebibytes:.0f} MiB", "", f"{most:.0f} MiB", mebibytes <= most, "")
