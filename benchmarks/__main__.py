import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

import django
from django.utils.module_loading import import_string

ROWS = {
    "day": "forecasts.simulated_day",
    "workers": "forecasts.two_workers",
    "next-day": "play.next_day",
    "land-day": "land.simulated_day",
    "land-next-day": "land.next_day",
    "company": "company.next_day",
    "stakes": "stakes.next_day",
    "long-log": "play.long_log",
    "scale": "scale.ten_times",
    "poll": "play.poll",
    "forecasting": "play.while_forecasting",
    "crowd": "play.while_polled",
    "wake": "phones.click_to_phone",
    "phone-bytes": "players.bytes_sent",
    "phone-page": "players.drawing",
    "idle": "phones.idle",
    "stalled": "phones.stalled",
    "exports": "exports.long_exports",
    "import": "imports.while_importing",
    "map": "maps.largest_map",
    "seas": "seas.making_and_plotting",
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; all by default")
    rows = parser.parse_args().rows or list(ROWS)
    if unknown := set(rows) - ROWS.keys():
        parser.error(f"there is no row {', '.join(unknown)}. Choose from {', '.join(ROWS)}")

    with tempfile.TemporaryDirectory(prefix="shipslog-benchmarks-") as folder:
        set_up(Path(folder, "data"))
        print(
            f"{os.cpu_count()} cores ({platform.machine()}), {platform.system()}, "
            f"Python {platform.python_version()}, SQLite; "
            f"load {os.getloadavg()[0]:.1f} at the start.\n"
        )
        print("| Row | What | Target | Measured | From | Met |\n" + "| --- " * 6 + "|", flush=True)
        missed = False
        for row in rows:
            for figure in import_string(f"benchmarks.{ROWS[row]}")():
                missed |= not figure.met
                cells = [figure.what, figure.target, figure.measured, figure.basis]
                print(
                    f"| `{row}`",
                    *cells,
                    "yes |" if figure.met else "**no** |",
                    sep=" | ",
                    flush=True,
                )
    return int(missed)


def set_up(data_dir: Path) -> None:
    """On a database of its own, whatever the environment names."""
    for name in list(os.environ):
        if name.startswith("SHIPSLOG_") or name in ("DATABASE_URL", "REDIS_URL"):
            del os.environ[name]
    os.environ.update(SHIPSLOG_DATA_DIR=str(data_dir), DJANGO_SETTINGS_MODULE="benchmarks.settings")
    django.setup()
    import_string("shipslog.startup.make_ready")()


if __name__ == "__main__":
    sys.exit(main())
