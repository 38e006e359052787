"""Simulates the walk-throughs' files in docs/examples: `python -m docs.simulate`."""

from pathlib import Path

import numpy as np

FOLDER = Path(__file__).with_name("examples")
COMPOUNDS = [
    *("Alanine", "Arginine", "Glutamate", "Glutamine", "Glycine", "Leucine", "Lysine", "Proline"),
    *("Serine", "Valine", "Citrate", "Fumarate", "Lactate", "Malate", "Pyruvate", "Succinate"),
    *("Carnitine", "Choline", "Creatine", "Glucose", "Taurine", "Urate"),
]


def lab_files() -> dict[str, list[str]]:
    """An instrument's export for 24 mice, with a batch effect, and a sheet in which two diets are swapped."""
    random = np.random.default_rng(3)
    mice = np.arange(1, 25)
    is_fed_fat, is_second_day = mice % 2 == 0, mice > 12
    level, by_diet, by_day = random.normal(0, [[1], [0.25], [0.4]], (3, len(COMPOUNDS)))
    logs = 4 + level[:, None] + np.outer(by_diet, is_fed_fat) + np.outer(by_day, is_second_day)
    amounts = np.exp(logs + random.normal(0, 0.1, logs.shape)).round(1)
    limit = np.sort(amounts, axis=None)[3]
    amounts[amounts < limit] = 0
    cells = np.where(amounts > 0, amounts.astype(str), f"<{limit}")
    minutes = random.uniform(1, 12, len(COMPOUNDS))
    table = [
        "Plasma metabolites in µmol/L (simulated)",
        "",
        ",".join(["Compound", "RT (min)", *(f"Mouse_{mouse:02}" for mouse in mice)]),
        *(
            f"{name},{time:.2f},{','.join(row)}"
            for name, time, row in zip(COMPOUNDS, minutes, cells, strict=True)
        ),
        ",".join(["Total", "", *(f"{total:.1f}" for total in amounts.sum(axis=0))]),
        "",
        "< marks a value below the detection limit",
    ]
    written_as_fat = is_fed_fat ^ np.isin(mice, [7, 8])
    sheet = [
        f"mouse {mouse},{'high fat' if is_fat else 'chow'},{'Thursday' if is_late else 'Monday'},{sex}"
        for mouse, is_fat, is_late, sex in zip(mice, written_as_fat, is_second_day, "FFMM" * 6, strict=True)
    ]
    return {"metabolites.csv": table, "mice.csv": ["mouse,diet,run day,sex", *random.permutation(sheet)]}


def recording_files() -> dict[str, list[str]]:
    """Poisson spikes of 12 neurons that plan a reach in a decoder's null space and make it in its row space."""
    random = np.random.default_rng(0)
    units, trials, step = 12, 40, 0.001
    targets = {"right": (1, 0), "up": (0, 1), "left": (-1, 0), "down": (0, -1)}
    order = random.permutation(list(targets) * (trials // len(targets)))
    patterns = np.linalg.qr(random.standard_normal((units, 4))).Q
    potent, null = patterns[:, :2], patterns[:, 2:]
    starts = 1.5 * np.arange(trials)
    goes = (starts + random.uniform(0.7, 0.9, trials)).round(3)
    times = np.arange(0, 1.5 * trials, step)
    rates = np.full((units, len(times)), 25.0)
    for go, target in zip(goes, order, strict=True):
        rates += np.outer(null @ targets[target], 45 * np.exp(-(((times - go + 0.2) / 0.28) ** 4)))
        rates += np.outer(potent @ targets[target], 55 * np.exp(-(((times - go - 0.25) / 0.15) ** 2)))
    when, who = np.nonzero(random.random(rates.T.shape) < rates.T * step)
    return {
        "spikes.csv": [
            "unit,time",
            *(f"{unit + 1},{times[at]:.3f}" for at, unit in zip(when, who, strict=True)),
        ],
        "trials.csv": [
            "trial,start,go_time,stop,target",
            *(f"{n + 1},{starts[n]},{goes[n]},{starts[n] + 1.5},{order[n]}" for n in range(trials)),
        ],
        "decoder.csv": [
            "unit,vel_x,vel_y",
            *(f"unit {n + 1},{x:.4f},{y:.4f}" for n, (x, y) in enumerate(potent)),
        ],
    }


if __name__ == "__main__":
    for name, lines in (lab_files() | recording_files()).items():
        (FOLDER / name).write_text("\n".join(lines) + "\n", "utf-8")
